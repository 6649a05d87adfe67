package dev.millrace.stress.planted;

import static dev.millrace.stress.planted.CatchingTest.jcstress;
import static dev.millrace.stress.planted.CatchingTest.junit;

import java.nio.file.Path;

/** One small change to the library's real source, and the test that must notice it. */
enum Bug {
  CAPACITY_OFF_BY_ONE(
      "queue/FifoStore",
      "tailIndex - dead < capacity",
      "tailIndex - dead <= capacity",
      junit("stress.differential.QueueDifferentialTest")),
  CELL_TAKEN_WITHOUT_CAS(
      "queue/Segment",
      "return CELLS.compareAndSet(cells, offset(index), expected, value);",
      "if (get(index) != expected) { return false; } set(index, value); return true;",
      jcstress("PollAgainstPoll")),
  SHRINK_DOES_NOT_SEAL(
      "queue/SlowPath",
      "tryMakeHole(segment, index, null)",
      "false",
      junit("stress.model.QueueModelTest#aChosenScenarioIsLinearizable")),
  FULL_DURING_A_REMOVAL(
      "queue/FifoStore",
      "!slowPath.isEditing()",
      "true",
      junit("stress.model.QueueModelTest#aChosenScenarioIsLinearizable")),
  SEGMENT_OF_HOLES_RETIRED_UNDER_THE_HEAD(
      "queue/SegmentList",
      " && isAheadOfHead(before)",
      "",
      junit("queue.InternalsModelTest#unlinkingNeverRetiresASegmentThatBecomesTheHead")),
  REFUSED_ITEM_DROPPED(
      "queue/SlowPath",
      "Object outcome = item;\n    claimed",
      "Object outcome = CellState.TAKEN;\n    claimed",
      jcstress("PollAgainstRefusedDrain")),
  BULK_TAKE_WITHOUT_A_CLAIM(
      "queue/SlowPath",
      "outcome = CellState.TAKEN;\n      long tail",
      "outcome = CellState.TAKEN; segment.set(head, outcome);\n      long tail",
      jcstress("PollAgainstTakeAll")),
  OFFER_TAKES_THE_LOCK(
      "queue/FifoStore",
      "int capacity = tail.capacity;",
      "slowPath.awaitEdit(); int capacity = tail.capacity;",
      junit("stress.model.QueueModelTest#offerAndPollAreObstructionFree")),
  CONSUMER_SKIPS_ITS_LAST_LOOK(
      "queue/ConsumerWaiters",
      "if (!items.hasItems()) {",
      "{",
      junit("stress.model.WakingModelTest#twoItemsReachTwoConsumers")),
  CONSUMER_KEEPS_THE_WAKE_UP(
      "queue/ConsumerWaiters",
      "!sleepers.isEmpty() && items.hasItems()",
      "false",
      junit("stress.model.WakingModelTest#twoItemsReachTwoConsumers")),
  STANDBY_NEVER_ENDS(
      "queue/ConsumerWaiters",
      "} finally {\n      standingBy = false;",
      "} finally {",
      junit("stress.model.WakingModelTest#aConsumerThatStandsByLeavesNoItemBesideASleeper")),
  WAKER_SKIPS_ITS_SECOND_LOOK(
      "queue/ConsumerWaiters",
      "woken || !items.hasItems()",
      "true",
      junit("queue.InternalsModelTest#aWakerThatFindsOnlyEndedSleepersLooksAgain")),
  WAKE_UP_THAT_MEETS_A_TIME_OUT_IS_LOST(
      "queue/Sleeper",
      "return end() != null;",
      "boolean asleep = isAsleep(); thread = null; return asleep;",
      junit("stress.model.WakingModelTest#aConsumerThatTimesOutPassesItsWakeUpOn")),
  PRODUCER_SKIPS_ITS_LAST_LOOK(
      "queue/ProducerWaiters", "if (!ready.getAsBoolean()) {", "{", jcstress("PollAgainstSleep")),
  PRODUCER_KEEPS_THE_WAKE_UP(
      "queue/ProducerWaiters",
      "!sleepers.isEmpty() && hasRoom.getAsBoolean()",
      "false",
      junit("stress.model.WakingModelTest#roomFromADrainReachesBothProducers")),
  SUBMIT_SKIPS_ITS_SECOND_LOOK(
      "engine/admission/AdmissionSteps",
      "willBeRun() || withdrawOrStartWorker(task)",
      "true",
      junit("stress.model.EngineModelTest#aTaskThatRacesShutdownIsRunOrRejected")),
  FLAT_SUBMIT_OUTLIVES_A_SHRINK(
      "queue/SlowPath",
      "      if (shrinking) {",
      "      if (false) {",
      junit("stress.model.FlatPathModelTest#noTaskGetsInBehindAShrink")),
  FLAT_SUBMIT_READS_THE_BOUND_TOO_EARLY(
      "queue/Tail",
      "long index = indexAcquire();\n    if (!isKnownToHaveRoomAt(index)",
      "int bound = capacity; long index = indexAcquire();\n    if (index - knownDead >= bound",
      junit("stress.model.FlatPathModelTest#roomThatOpensAfterAShrinkAdmitsOneTask")),
  FLAT_SUBMIT_OVERSTATES_THE_DEAD_CELLS(
      "queue/FifoStore",
      "tail.knownDead = dead;",
      "tail.knownDead = dead + 1;",
      junit("stress.model.FlatPathModelTest#roomThatOpensAfterAShrinkAdmitsOneTask")),
  FLAT_SUBMIT_SKIPS_ITS_SECOND_LOOK(
      "engine/admission/FlatPath",
      "return flags.mayQueue || steps.recheck(task)",
      "return true",
      junit("stress.model.EngineModelTest#aTaskThatRacesShutdownIsRunOrRejected")),
  FLAT_SUBMIT_WAKES_NOBODY(
      "engine/admission/FlatPath",
      "consumers.signal();\n    return flags",
      "return flags",
      junit(
          "stress.model.FlatPathModelTest#aTaskThatArrivesWhileOneWorkerNapsReachesAnotherThatSleeps")),
  FLAT_TAKE_WITHOUT_CAS(
      "queue/Segment",
      "&& CELLS.compareAndSet(cells, (int) offset, cell, (Object) CellState.TAKEN)",
      "&& (CELLS.compareAndSet(cells, (int) offset, cell, (Object) CellState.TAKEN) || true)",
      junit("stress.model.FlatPathModelTest#twoBusyWorkersRunTheLastTaskOnce")),
  FLAT_TAKE_WAKES_NO_PRODUCER(
      "engine/worker/Worker",
      "producers.signal();",
      "",
      junit("stress.model.FlatPathModelTest#roomThatABusyWorkerMakesReachesAWaitingProducer")),
  FLAT_TAKE_MISSES_AN_UNCOUNTED_PRODUCER(
      "queue/ProducerWaiters",
      "if (waiting > 0) {",
      "if (waiting > 1) {",
      junit("stress.model.FlatPathModelTest#roomThatABusyWorkerMakesReachesAWaitingProducer")),
  FLAGS_OUTLIVE_THE_STATE(
      "engine/worker/RunState",
      "flags.clear();",
      "",
      junit("stress.model.FlatPathModelTest#whoeverHasSeenTheShutdownIsRejected")),
  FLAG_IGNORES_AN_EXPIRED_WORKER(
      "engine/worker/RunFlags",
      " && slots >= threadsBeforeQueueing",
      "",
      junit("stress.model.EngineModelTest#tasksSubmittedAsTheLastWorkerExpiresAreRun")),
  FLAG_IGNORES_A_STOP(
      "engine/worker/RunFlags",
      "!phase.isStopped() && ",
      "",
      junit("stress.model.EngineModelTest#shutdownNowInterruptsATaskThatIsStarting")),
  FLAG_IGNORES_A_LOWER_MAXIMUM(
      "engine/worker/RunFlags",
      " && slots <= limits.allowed()",
      "",
      junit("stress.model.FlatPathModelTest#aBusyWorkerAboveALoweredMaximumTakesNoFurtherTask")),
  NAPPING_WORKER_KEEPS_THE_WAKE_UP(
      "queue/ConsumerWaiters",
      "propagateWakeUp(false);",
      "",
      junit(
          "stress.model.FlatPathModelTest#aTaskThatArrivesWhileOneWorkerNapsReachesAnotherThatSleeps")),
  COUNTED_POOL_QUEUES_BELOW_ITS_MAXIMUM(
      "engine/bound/CountingBound",
      "return growsFirst ? limits.allowed() :",
      "return growsFirst ? 1 :",
      junit("stress.model.OverloadModelTest#aResizeAndASubmitLeaveNoTaskQueuedBelowTheMaximum")),
  COUNTED_SUBMIT_KEEPS_A_PLACE_IT_LOST(
      "engine/admission/FlatPath",
      "load.uncount();",
      "",
      junit("stress.model.CountingModelTest#submittersThatRaceForACellLeaveEveryPlaceUsable")),
  COUNTED_SUBMIT_SKIPS_ITS_SECOND_LOOK(
      "engine/admission/FlatPath",
      " && (flags.mayQueue || steps.recheck(task))",
      "",
      junit("stress.model.OverloadModelTest#aResizeAndASubmitLeaveNoTaskQueuedBelowTheMaximum")),
  COUNTED_LOAD_IS_TORN(
      "engine/bound/LoadBound",
      "left.get() == gone",
      "true",
      junit("stress.model.CountingModelTest#theLoadThatIsReadIsOneThatThePoolHasHad")),
  COUNTED_POOL_IS_FULL_BY_AN_OLD_COUNT(
      "engine/bound/LoadBound",
      "return tasks - gone < bound();",
      "return false;",
      junit("stress.model.CountingModelTest#aPlaceThatHasBeenLeftIsFoundAtOnce")),
  CLOCK_TICK_ENDS_BEFORE_IT_IS_REPLACED(
      "time/CoarseClock",
      "boolean replaced = PRESENT.compareAndSet(this, last, next);\n    if (replaced && last != null) {\n      last.end(now());",
      "long end = now(); boolean replaced = PRESENT.compareAndSet(this, last, next); if (replaced && last != null) { last.end(end);",
      junit("stress.model.CountingModelTest#aStampIsNeverOlderThanItsTask")),
  CLOCK_TICKER_RETIRES_THOUGH_WOKEN(
      "observe/Ticker",
      "woken || closed",
      "closed",
      junit("observe.TickingTest#aTickerThatIsWokenAsItRetiresChecksAgain")),
  SLOTS_MERGE_UNDER_A_READER(
      "engine/worker/WorkerRegistry",
      "merged.absorb(free, now);",
      "merged.absorb(free, now); free.taskStarted(); free.taskEnded();",
      junit("engine.worker.RegistryModelTest#aMergeOfFreeSlotsCountsEachTaskOnce")),
  FORECAST_OUTLIVES_A_TASK(
      "engine/worker/TaskRunner",
      "ends.taskEnded();",
      "",
      junit("stress.model.ForecastModelTest#aWorkerThatHasEndedItsTaskIsFree")),
  FORECAST_OUTLIVES_A_RESULT(
      "task/JobFuture",
      "ends.taskEnded();",
      "",
      junit("stress.model.ForecastModelTest#aWorkerThatHasShownItsResultIsFree")),
  FORECAST_MISSES_A_COMING_RESULT(
      "task/JobFuture",
      "announced = true;",
      "",
      junit(
          "stress.model.ForecastModelTest#aForecastThatIsMadeJustBeforeAResultFindsTheWorkerFree")),
  FORECAST_TRUSTS_A_FOREIGN_FUTURE(
      "adapt/Forecaster",
      "forecast.addSilentWorker();",
      "",
      junit("stress.model.ForecastModelTest#soIsOneWhoseFutureThePoolDidNotMake")),
  FORECAST_OUTLIVES_A_NEW_WORKER(
      "adapt/WaitLimit",
      "return false; // The forecast knows nothing of the new workers.",
      "return true;",
      junit("stress.model.ForecastModelTest#aNewWorkerIsFreeBeforeItHasReachedTheQueue")),
  SLACK_NAP_BEGINS_BESIDE_AN_ITEM(
      "queue/Slack",
      " || items.hasItems()",
      "",
      junit("stress.model.SlackModelTest#aQueueThatIsHalfFullReachesAConsumerThatIsAboutToNap")),
  SLACK_FLAG_OUTLIVES_THE_LAST_NAP(
      "queue/Slack",
      "napping = earlier != null;",
      "",
      junit("stress.model.SlackModelTest#twoItemsReachTwoNappersThatEachKeepTheirs")),
  SLACK_CALLER_WAKES_BEFORE_IT_ENDS_THE_NAPS(
      "queue/WaitingQueue",
      "slack.hurry();\n      consumers.signal();",
      "consumers.signal(); slack.hurry();",
      junit("stress.model.SlackModelTest#aCallerWhoWaitsReachesAConsumerThatIsAboutToNap")),
  THREAD_STARTS_BESIDE_AN_IDLE_ONE(
      "engine/bound/CountingBound",
      "Math.min(busy, threadsBeforeQueueing(limits))",
      "threadsBeforeQueueing(limits)",
      junit("stress.model.OverloadModelTest#aSubmitAfterAGetFindsTheWorkerIdle")),
  RESULT_SHOWS_BEFORE_ITS_WORKER_IS_FREE(
      "task/JobFuture",
      "context.results().accept(this);",
      "",
      junit("stress.model.OverloadModelTest#aSubmitAfterAGetFindsTheWorkerIdle")),
  RESIZE_OVERWRITES_A_RACING_CHANGE(
      "engine/Resizer",
      "attempt != null",
      "false",
      junit("stress.model.OverloadModelTest#atomicResizesAndASetterLoseNoUpdate")),
  WAITING_SUBMITTER_MISSES_A_SHUTDOWN(
      "queue/ProducerWaiters",
      " || otherChange.getAsBoolean()",
      "",
      junit("stress.model.OverloadModelTest#aShutdownReachesASubmitterThatIsAboutToWait")),
  WAITING_SUBMITTER_MISSES_A_CANCEL(
      "engine/admission/BlockingAdmission",
      "|| cancellations.isPending()",
      "",
      junit("stress.model.OverloadModelTest#aCancelReachesASubmitterThatIsAboutToWait")),
  REJECTED_DURING_ANOTHERS_SCAN(
      "engine/admission/Purger",
      "scansUnderWay.get() > 0",
      "false",
      junit("stress.model.OverloadModelTest#racingSubmittersBothGetThePlacesOfCancelledTasks")),
  TIME_EXPIRED_TASK_RUNS_TOO(
      "engine/worker/Worker",
      "limiter.expire(job);",
      "limiter.expire(job); runner.run(job, slot); slot.taskStarted(); slot.taskEnded();",
      junit("stress.model.TimeBoundsModelTest#aTaskExpiresOnceWhetherAWorkerOrTheTickerFindsIt")),
  TIME_EXPIRED_TASK_KEEPS_ITS_PLACE(
      "engine/Engine",
      "bound.removed(entry);\n          drop",
      "drop",
      junit("stress.model.TimeBoundsModelTest#aTaskThatExpiresAsItIsCancelledGivesUpOnePlace")),
  TIME_SWEEP_DROPS_A_TASK_THAT_HAS_LEFT(
      "queue/WaitingQueue",
      "if (remove(cursor.removerOf(item))) {",
      "if (remove(cursor.removerOf(item)) || true) {",
      junit("stress.model.TimeBoundsModelTest#aTaskThatShutdownNowReturnsHasNotExpired")),
  TIME_POOL_TERMINATES_DURING_A_SWEEP(
      "engine/worker/RunState",
      "|| dropper != null",
      "",
      junit("stress.model.TimeBoundsModelTest#aPoolTerminatesOnlyOnceItsExpiredTasksAreCancelled")),
  TIME_INTERRUPT_REACHES_THE_NEXT_TASK(
      "engine/worker/InterruptWindow",
      "boolean unused = awaitInterruptAndClearIt();\n      state",
      "Thread.interrupted(); state",
      junit("stress.model.TimeBoundsModelTest#anInterruptThatIsBeingSentNeverReachesTheNextTask")),
  TIME_AGE_OF_ONE_RUN_INTERRUPTS_ANOTHER(
      "engine/worker/InterruptWindow",
      "compareAndSetState(run, INTERRUPTING)",
      "(run = state) > 0 && compareAndSetState(run, INTERRUPTING)",
      junit("stress.model.TimeBoundsModelTest#anInterruptForOneTaskNeverReachesTheNext")),
  TIME_INTERRUPT_REACHES_A_REJECTED_TASK(
      "engine/worker/InterruptWindow",
      "if (run < SUSPENDED) {",
      "if (true) {",
      junit(
          "stress.model.TimeBoundsModelTest#anInterruptReachesItsOwnTaskAndNotOneThatRunsInsideIt")),
  TIME_TASK_INTERRUPTED_TWICE(
      "engine/worker/InterruptWindow",
      "state = INTERRUPTED;",
      "state = run;",
      junit(
          "stress.model.TimeBoundsModelTest#anOverdueTaskIsInterruptedOnceAndShutdownNowStillReachesIt")),
  DROP_GIVEN_UP_TASK_FREES_TWO_PLACES(
      "engine/Engine",
      "admission.cancellations().report();",
      "bound.removed(task);",
      junit(
          "stress.model.DropModelTest#aTaskThatIsGivenUpAsItStartsHasOneOutcomeAndFreesOnePlace")),
  DROP_OVERTAKES_A_CALLER_WHO_GAVE_UP(
      "task/CompletableTask",
      "if (!ended) {",
      "{",
      junit(
          "stress.model.DropModelTest#aTaskThatIsGivenUpAsItExpiresHasOneOutcomeAndFreesOnePlace")),
  DROP_TELLS_A_RUNNING_TIMER(
      "timer/JobTimer",
      "unstarted.getAndSet(null) != null",
      "unstarted.get() != null",
      junit("stress.model.DropModelTest#aTimerThatAShutdownDropsAsItStartsIsRunOrTold")),
  DROP_EVICTS_A_TASK_IT_HAS_NOT_SEEN(
      "engine/rejection/OwnRejection",
      "bound.removeOldestFor(entry, answer, this::mayEvict)",
      "bound.queue().heads().stream().allMatch(this::mayEvict)"
          + " ? bound.queue().removeFirst(any -> true, 1) : null",
      junit("stress.model.DropModelTest#anEvictionThatRacesAWorkerNeverDropsAStage")),
  FUTURE_OUTLIVES_A_GRACEFUL_SHUTDOWN(
      "engine/GracefulShutdown",
      "engine.jobs().of(task).cancel();",
      "",
      junit("stress.soak.SoakTest")),
  FUTURE_OUTLIVES_A_VETO(
      "engine/worker/TaskRunner",
      "DropReason.DISCARDED, answersCallers",
      "DropReason.DISCARDED, false",
      junit("stress.soak.SoakTest")),
  ADAPT_UNWATCHED_TASK_EXPIRES(
      "adapt/TimeLimits",
      "caller == Job.Caller.WATCHING",
      "caller != Job.Caller.UNREACHABLE",
      junit("adapt.SteeringTest#aTaskWhoseCallerWouldNotLearnOfADropRunsLate")),
  ADAPT_CANCELLED_TASK_COUNTS_AS_EXPIRED(
      "adapt/TimeLimits",
      "if (!job.isCancelled()) {",
      "{",
      junit("adapt.SteeringTest#aCancelledTaskIsNotCountedAsExpired")),
  ADAPT_SWEEP_STOPS_AT_A_LATE_TASK(
      "adapt/ExpirySweep",
      "/* wholeQueue= */ true",
      "false",
      junit("adapt.SteeringTest#aTaskExpiresBehindOneThatMustRun")),
  ADAPT_SIZER_IGNORES_THE_QUEUE(
      "adapt/AutoSizer",
      "(queued > 0 && load > allowed)",
      "false",
      junit("adapt.SteeringTest#aPoolThatSizesItselfGrowsWhileAllItsWorkersHang")),
  ADAPT_HUNG_WORKER_COUNTS_IN_FULL(
      "adapt/WaitForecast",
      "taskAge - outlook.recentRun",
      "0",
      junit("adapt.SteeringTest#aHungWorkerCountsForLittleInAPredictedWait")),
  ADAPT_PAUSE_GOES_UNNOTICED(
      "observe/Ticker", "pauses.expectAfter(sleep, end);", "", junit("adapt.PausedJvmTest")),
  ADAPT_HANG_ENTERS_THE_AVERAGE(
      "adapt/RunTimeAverage",
      "&& run > longestWait",
      "&& false",
      junit("adapt.SteeringTest#aHangThatIsOverIsLeftOutOfTheAverageRun")),
  OBSERVE_CHORE_OVERLAPS_ITSELF(
      "observe/Chore",
      "idle.tryAcquire()",
      "idle.tryAcquire() || true",
      junit("observe.TickingTest#aChoreNeverRunsTwiceAtOnce")),
  OBSERVE_TICKER_DIES_OF_A_CHECK(
      "observe/Ticker",
      "Uncaught.report(failure);",
      "if (true) { throw failure; }",
      junit("observe.TickingTest#theTickerOutlivesACheckThatThrows")),
  OBSERVE_TICKER_SKIPS_THE_LAST_STEPS(
      "observe/Ticker",
      "step.run();",
      "",
      junit("observe.TickingTest#anAlarmIsClearedAsItsPoolTerminates")),
  OBSERVE_ALARM_REPEATS_AT_EACH_TICK(
      "observe/AlarmState",
      "now - raisedAt < repeatNanos",
      "false",
      junit("observe.TickingTest#anAlarmIsRepeatedOnlyAfterItsInterval")),
  EARLIER_TIMER_DOES_NOT_WAKE_THE_LEADER(
      "timer/TimerQueue",
      "if (first || ",
      "if (false || ",
      junit("stress.model.TimerModelTest#anEarlierTimerReachesTheLeader")),
  PERIODIC_TASK_QUEUED_WITHOUT_A_SECOND_LOOK(
      "timer/TimerPolicies",
      "mayRun(task) && !task.isCancelled()",
      "true",
      junit(
          "stress.model.TimerModelTest#aPeriodicTaskThatRacesAShutdownOrACancelLeavesNothingQueued")),
  STRIPES_IGNORE_A_SHRINK(
      "queue/StripedStore",
      "(!uneven || size() < capacity) && ",
      "",
      junit("stress.model.OrderModelTest#stripesKeepToABoundThatShrinks")),
  WORKER_EXPIRES_WITHOUT_LOOKING(
      "engine/worker/RunState",
      "needed = queueLacksWorkers();",
      "needed = false;",
      junit("stress.model.EngineModelTest#tasksSubmittedAsTheLastWorkerExpiresAreRun")),
  MAXIMUM_CHECKED_ONLY_OUTSIDE_THE_LOCK(
      "engine/worker/RunState",
      "slots >= most.applyAsInt(limits) || ",
      "",
      jcstress("SubmittersAgainstMax")),
  WAKE_UP_INTERRUPT_REACHES_A_TASK(
      "engine/worker/WorkerSlot",
      "seen != INTERRUPTING && ",
      "",
      junit("stress.model.EngineModelTest#shutdownNeverInterruptsATaskThatIsStarting")),
  STOP_MISSES_A_STARTING_TASK(
      "engine/worker/Worker",
      "Thread.currentThread().interrupt();",
      "",
      junit("stress.model.EngineModelTest#shutdownNowInterruptsATaskThatIsStarting")),
  TERMINATED_RUNS_TWICE(
      "engine/worker/RunState",
      "phase == Phase.TIDYING || ",
      "",
      junit("stress.model.EngineModelTest#racingShutdownsOfAPoolWithNoWorkerEndInOneTermination")),
  INTERRUPT_LEAKS_TO_THE_NEXT_TASK(
      "engine/worker/Worker",
      "Thread.interrupted();\n    if (",
      "if (",
      junit("stress.differential.PoolDifferentialTest")),
  KILLED_WORKER_KEEPS_ITS_SLOT(
      "engine/worker/WorkerStarter",
      "state.hasUseForWorker(false) && launch(slot, null)",
      "state.hasUseForWorker(false) && (launch(slot, null) || true)",
      junit("stress.model.EngineModelTest#aKilledWorkerThatGetsNoSuccessorLetsThePoolTerminate")),
  STOP_FORGETS_THE_QUEUED_TASKS(
      "engine/worker/RunState",
      "List<Runnable> unstarted = workQueue.takeAll();",
      "workQueue.takeAll(); List<Runnable> unstarted = new java.util.ArrayList<>();",
      junit("stress.soak.SoakTest")),
  WORKER_LOOKS_BEFORE_IT_LOWERS_THE_COUNT(
      "engine/worker/RunState",
      "update(phase, limits, slots - 1);\n    boolean needed = true;\n    try {\n"
          + "      needed = queueLacksWorkers();",
      "boolean needed = !workQueue.isEmpty(); update(phase, limits, slots - 1); try {",
      jcstress("RetireAgainstOffer")),
  WAIT_ANNOUNCED_WITHOUT_A_FENCE(
      "engine/worker/WorkerSlot",
      "waitState = WAITING;",
      "WAIT_STATE.setRelease(this, WAITING);",
      jcstress("InterruptAgainstWait")),
  TASK_COUNT_NOT_RELEASED(
      "engine/worker/WorkerSlot",
      "STEPS.setRelease(this, value);",
      "STEPS.setOpaque(this, value);",
      jcstress("ResultPublication"),
      "x86 keeps stores in order, and HotSpot moves none past an opaque one"),
  KEY_RUNS_TWO_AT_ONCE(
      "queue/Lane",
      "mostRunning - running)",
      "mostRunning + 1 - running)",
      junit("stress.model.KeysModelTest#twoWorkersKeepAKeysOrder")),
  KEY_FORGOTTEN_WHILE_IT_RUNS(
      "queue/Lanes",
      "lane.waiting == 0 && lane.running == 0 &&",
      "lane.waiting == 0 &&",
      junit("stress.model.KeysModelTest#aTaskThatComesAsItsKeyIsForgottenRunsInItsTurn")),
  KEY_KEEPS_A_CLOSED_LANE(
      "queue/Lanes",
      "key.lane != null && key.lane.key != null",
      "key.lane != null",
      junit("stress.model.KeysModelTest#aTaskThatComesAsItsKeyIsForgottenRunsInItsTurn")),
  KEY_PASSED_ON_IN_SILENCE(
      "engine/bound/KeyedBound",
      "if (!polls) {",
      "if (false) {",
      junit("stress.model.KeysModelTest#aWorkerThatDiesPassesItsKeyToASleeper")),
  KEY_HELD_BY_A_FAILED_START(
      "engine/admission/OfferFirstPolicy",
      "bound.uncountFirstTask(job);",
      "",
      junit("stress.model.KeysModelTest#aTaskBehindOneWhoseThreadCannotStartIsNotStranded")),
  WEIGHT_JUDGED_WITHOUT_THE_LOCK(
      "engine/bound/Bound",
      "weight.alone(() -> askAndStore(entry))",
      "askAndStore(entry)",
      junit("stress.model.WeightModelTest#racingSubmittersNeverPassTheBoundAndOneGetsIn")),
  WEIGHT_KEPT_BY_A_WITHDRAWN_TASK(
      "engine/bound/WeighedBound",
      "removed(entry);",
      "uncount();",
      junit("stress.model.WeightModelTest#aTaskThatIsTakenBackAtAShutdownLeavesNoWeight")),
  DEADLINE_TRUSTS_THE_FIRST_CELL(
      "queue/FifoStore",
      "if (found == item) {",
      "if (true) {",
      junit("stress.model.DeadlineModelTest#aTaskThatIsOvertakenOnItsWayToTheTailIsStillFound")),
  DEADLINE_REMOVES_A_TAKEN_TASK(
      "queue/KeyedStore",
      "return waits;",
      "return true;",
      junit("stress.model.DeadlineModelTest#anOverdueTaskIsRemovedOrTakenAndNotBoth")),
  SLOT_PASSED_ON_UNSEEN(
      "engine/worker/WorkerStarter",
      "slot.passTo(next);",
      "",
      junit("stress.model.ThreadPerTaskModelTest#shutdownNowMissesNoTaskWhileASlotIsPassedOn")),
  SLOT_KEEPS_ITS_THREAD_FOR_A_LATE_TASK(
      "engine/worker/OneTaskWorker",
      "if (!state.queueNeedsEveryWorker() && tryRetireNow()) {\n      return false;",
      "if (!state.queueNeedsEveryWorker()) { used = false; return !tryRetireNow();",
      junit(
          "stress.model.ThreadPerTaskModelTest#aTaskThatComesAsTheLastWorkerLeavesGetsANewThread")),
  TIMER_TRUSTS_ANY_ALARM(
      "timer/TimerSleepers",
      "leader == null || leader.endsBy(latest)",
      "leader == null || leader.hasAlarm",
      junit("stress.model.TimerModelTest#theAlarmOfACancelledTimerDelaysNoEarlierOne")),
  TIMER_DEPUTY_LEADS_UNCHECKED(
      "timer/TimerSleepers",
      "leader = successor();",
      "boolean promoted = deputy != null; leader = successor(); if (promoted) { return; }",
      junit("stress.model.TimerModelTest#aDeputyWhoseAlarmIsTooLateIsWoken")),
  TIMER_GET_WAKES_NOBODY(
      "timer/TimerQueue",
      "slack.waive(entry);\n          wakeInTime();",
      "slack.waive(entry);",
      junit("stress.model.TimerModelTest#aCallerInGetReachesAWorkerThatWaitsOutTheSlack")),
  TIMER_HURRY_WAKES_NOBODY(
      "timer/TimerQueue",
      "slack.hurry(now());\n        wakeInTime();",
      "slack.hurry(now());",
      junit("stress.model.TimerModelTest#aHurryReachesAWorkerThatWaitsOutTheSlack")),
  TIMER_SLACK_ENDS_UNNOTICED(
      "timer/TimerQueue",
      "slack.end();\n        wakeInTime();",
      "slack.end();",
      junit("stress.model.TimerModelTest#aShutdownReachesAWorkerThatWaitsOutTheSlack")),
  TIMER_QUEUE_FILLS_UNNOTICED(
      "timer/TimerQueue",
      " || (slack.nanos() > 0 && isCrowded())",
      "",
      junit("stress.model.TimerModelTest#aQueueThatFillsReachesAWorkerThatWaitsOutTheSlack")),
  TIMER_QUEUE_SHRINKS_UNNOTICED(
      "timer/TimerQueue",
      "this.capacity = capacity;\n      wakeInTime();",
      "this.capacity = capacity;",
      junit("stress.model.TimerModelTest#aQueueThatShrinksReachesAWorkerThatWaitsOutTheSlack"));

  /** The library's sources, from this module's folder. */
  static final Path SOURCES = Path.of("..", "impl", "src", "main", "java", "dev", "millrace");

  final Path file;
  final String original;
  final String broken;
  final CatchingTest catcher;

  /** Why some hardware cannot show this bug, or null if every machine must. */
  final String whyItMaySurvive;

  Bug(String type, String original, String broken, CatchingTest catcher) {
    this(type, original, broken, catcher, null);
  }

  Bug(String type, String original, String broken, CatchingTest catcher, String whyItMaySurvive) {
    this.file = Path.of(type + ".java");
    this.original = original;
    this.broken = broken;
    this.catcher = catcher;
    this.whyItMaySurvive = whyItMaySurvive;
  }
}
