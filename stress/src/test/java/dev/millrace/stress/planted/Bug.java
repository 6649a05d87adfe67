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
      "engine/AdmissionSteps",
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
      "engine/FlatPath",
      "flags.mayQueue || steps.recheck(task)",
      "true",
      junit("stress.model.EngineModelTest#aTaskThatRacesShutdownIsRunOrRejected")),
  FLAT_SUBMIT_WAKES_NOBODY(
      "engine/FlatPath",
      "consumers.signal();",
      "",
      junit(
          "stress.model.FlatPathModelTest#aTaskThatArrivesWhileOneWorkerNapsReachesAnotherThatSleeps")),
  FLAT_TAKE_WITHOUT_CAS(
      "queue/Segment",
      "&& CELLS.compareAndSet(cells, (int) offset, cell, (Object) CellState.TAKEN)",
      "&& (CELLS.compareAndSet(cells, (int) offset, cell, (Object) CellState.TAKEN) || true)",
      junit("stress.model.FlatPathModelTest#twoBusyWorkersRunTheLastTaskOnce")),
  FLAT_TAKE_WAKES_NO_PRODUCER(
      "engine/Worker",
      "producers.signal() || ",
      "",
      junit("stress.model.FlatPathModelTest#roomThatABusyWorkerMakesReachesAWaitingProducer")),
  FLAT_TAKE_MISSES_AN_UNCOUNTED_PRODUCER(
      "queue/ProducerWaiters",
      "if (waiting > 0) {",
      "if (waiting > 1) {",
      junit("stress.model.FlatPathModelTest#roomThatABusyWorkerMakesReachesAWaitingProducer")),
  FLAGS_OUTLIVE_THE_STATE(
      "engine/RunState",
      "flags.clear();",
      "",
      junit("stress.model.FlatPathModelTest#whoeverHasSeenTheShutdownIsRejected")),
  FLAG_IGNORES_AN_EXPIRED_WORKER(
      "engine/RunFlags",
      " && slots >= Math.max(limits.core(), 1)",
      "",
      junit("stress.model.EngineModelTest#tasksSubmittedAsTheLastWorkerExpiresAreRun")),
  FLAG_IGNORES_A_STOP(
      "engine/RunFlags",
      "!phase.isStopped() && ",
      "",
      junit("stress.model.EngineModelTest#shutdownNowInterruptsATaskThatIsStarting")),
  FLAG_IGNORES_A_LOWER_MAXIMUM(
      "engine/RunFlags",
      " && slots <= limits.allowed()",
      "",
      junit("stress.model.FlatPathModelTest#aBusyWorkerAboveALoweredMaximumTakesNoFurtherTask")),
  NAPPING_WORKER_KEEPS_THE_WAKE_UP(
      "queue/ConsumerWaiters",
      "propagateWakeUp(false);",
      "",
      junit(
          "stress.model.FlatPathModelTest#aTaskThatArrivesWhileOneWorkerNapsReachesAnotherThatSleeps")),
  THREAD_STARTS_BESIDE_AN_IDLE_ONE(
      "engine/LoadBasedPolicy",
      "Math.min(counter.load(), limits.allowed())",
      "limits.allowed()",
      junit("stress.model.OverloadModelTest#aSubmitAfterAGetFindsTheWorkerIdle")),
  RESULT_SHOWS_BEFORE_ITS_WORKER_IS_FREE(
      "task/LoadCountedFuture",
      "listener.resultIsReady(entry);",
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
      "engine/BlockingAdmission",
      "|| cancellations.isPending()",
      "",
      junit("stress.model.OverloadModelTest#aCancelReachesASubmitterThatIsAboutToWait")),
  REJECTED_DURING_ANOTHERS_SCAN(
      "engine/Purger",
      "scansUnderWay.get() > 0",
      "false",
      junit("stress.model.OverloadModelTest#racingSubmittersBothGetThePlacesOfCancelledTasks")),
  TIME_EXPIRED_TASK_RUNS_TOO(
      "engine/Worker",
      "counter.taskRemoved();\n    }\n    return true;",
      "counter.taskRemoved(); } return false;",
      junit("stress.model.TimeBoundsModelTest#aTaskExpiresOnceWhetherAWorkerOrTheWatcherFindsIt")),
  TIME_EXPIRED_TASK_KEEPS_ITS_PLACE(
      "engine/Engine",
      "counter.taskRemoved();\n                  drop",
      "drop",
      junit("stress.model.TimeBoundsModelTest#aTaskThatExpiresAsItIsCancelledGivesUpOnePlace")),
  TIME_SWEEP_DROPS_A_TASK_THAT_HAS_LEFT(
      "queue/WaitingQueue",
      "if (remove(cursor.removerOf(item))) {",
      "if (remove(cursor.removerOf(item)) || true) {",
      junit("stress.model.TimeBoundsModelTest#aTaskThatShutdownNowReturnsHasNotExpired")),
  TIME_POOL_TERMINATES_DURING_A_SWEEP(
      "engine/RunState",
      "|| dropper != null",
      "",
      junit("stress.model.TimeBoundsModelTest#aPoolTerminatesOnlyOnceItsExpiredTasksAreCancelled")),
  TIME_INTERRUPT_REACHES_THE_NEXT_TASK(
      "engine/InterruptWindow",
      "boolean unused = awaitInterruptAndClearIt();\n      state",
      "Thread.interrupted(); state",
      junit("stress.model.TimeBoundsModelTest#anInterruptForOneTaskNeverReachesTheNext")),
  TIME_AGE_OF_ONE_RUN_INTERRUPTS_ANOTHER(
      "engine/InterruptWindow",
      "state.compareAndSet(run, INTERRUPTING)",
      "(run = state.get()) > 0 && state.compareAndSet(run, INTERRUPTING)",
      junit("stress.model.TimeBoundsModelTest#anInterruptForOneTaskNeverReachesTheNext")),
  TIME_INTERRUPT_REACHES_A_REJECTED_TASK(
      "engine/InterruptWindow",
      "if (run < SUSPENDED) {",
      "if (true) {",
      junit(
          "stress.model.TimeBoundsModelTest#anInterruptReachesItsOwnTaskAndNotOneThatRunsInsideIt")),
  TIME_TASK_INTERRUPTED_TWICE(
      "engine/InterruptWindow",
      "state.set(INTERRUPTED);",
      "state.set(run);",
      junit(
          "stress.model.TimeBoundsModelTest#anOverdueTaskIsInterruptedOnceAndShutdownNowStillReachesIt")),
  EARLIER_TIMER_DOES_NOT_WAKE_THE_LEADER(
      "timer/TimerQueue",
      "first && leader != null",
      "false && leader != null",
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
      "engine/RunState",
      "needed = queueLacksWorkers();",
      "needed = false;",
      junit("stress.model.EngineModelTest#tasksSubmittedAsTheLastWorkerExpiresAreRun")),
  MAXIMUM_CHECKED_ONLY_OUTSIDE_THE_LOCK(
      "engine/RunState",
      "slots >= bound.applyAsInt(limits) || ",
      "",
      jcstress("SubmittersAgainstMax")),
  WAKE_UP_INTERRUPT_REACHES_A_TASK(
      "engine/WorkerSlot",
      "seen != INTERRUPTING && ",
      "",
      junit("stress.model.EngineModelTest#shutdownNeverInterruptsATaskThatIsStarting")),
  STOP_MISSES_A_STARTING_TASK(
      "engine/Worker",
      "Thread.currentThread().interrupt();",
      "",
      junit("stress.model.EngineModelTest#shutdownNowInterruptsATaskThatIsStarting")),
  TERMINATED_RUNS_TWICE(
      "engine/RunState",
      "phase == Phase.TIDYING || ",
      "",
      junit("stress.model.EngineModelTest#racingShutdownsOfAPoolWithNoWorkerEndInOneTermination")),
  INTERRUPT_LEAKS_TO_THE_NEXT_TASK(
      "engine/Worker",
      "Thread.interrupted();\n    if (",
      "if (",
      junit("stress.differential.PoolDifferentialTest")),
  KILLED_WORKER_KEEPS_ITS_SLOT(
      "engine/WorkerStarter",
      "state.hasUseForWorker(false) && launch(slot, null)",
      "state.hasUseForWorker(false) && (launch(slot, null) || true)",
      junit("stress.model.EngineModelTest#aKilledWorkerThatGetsNoSuccessorLetsThePoolTerminate")),
  STOP_FORGETS_THE_QUEUED_TASKS(
      "engine/RunState",
      "return workQueue.drain();",
      "workQueue.drain(); return List.of();",
      junit("stress.soak.SoakTest")),
  WORKER_LOOKS_BEFORE_IT_LOWERS_THE_COUNT(
      "engine/RunState",
      "update(phase, limits, slots - 1);\n    boolean needed = true;\n    try {\n"
          + "      needed = queueLacksWorkers();",
      "boolean needed = !workQueue.isEmpty(); update(phase, limits, slots - 1); try {",
      jcstress("RetireAgainstOffer")),
  WAIT_ANNOUNCED_WITHOUT_A_FENCE(
      "engine/WorkerSlot",
      "waitState = WAITING;",
      "WAIT_STATE.setRelease(this, WAITING);",
      jcstress("InterruptAgainstWait")),
  TASK_COUNT_NOT_RELEASED(
      "engine/WorkerSlot",
      "STEPS.setRelease(this, value);",
      "STEPS.setOpaque(this, value);",
      jcstress("ResultPublication"),
      "x86 keeps stores in order, and HotSpot moves none past an opaque one");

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
