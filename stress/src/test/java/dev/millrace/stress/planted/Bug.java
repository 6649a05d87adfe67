package dev.millrace.stress.planted;

import static dev.millrace.stress.planted.Catcher.jcstress;
import static dev.millrace.stress.planted.Catcher.junit;

import java.nio.file.Path;

/** One small change to the library's real source, and the test that must notice it. */
enum Bug {
  CAPACITY_OFF_BY_ONE(
      "queue/BoundedQueue",
      "tailIndex - dead < capacity",
      "tailIndex - dead <= capacity",
      junit("stress.differential.QueueDifferentialTest")),
  CELL_TAKEN_WITHOUT_CAS(
      "queue/Segment",
      "return CELLS.compareAndSet(cells, offset(index), expected, value);",
      "if (get(index) != expected) { return false; } set(index, value); return true;",
      jcstress("PollAgainstPoll")),
  SHRINK_DOES_NOT_SEAL(
      "queue/Editor",
      "tryMakeHole(segment, index, null)",
      "false",
      junit("stress.model.QueueModelTest#aChosenScenarioIsLinearizable")),
  FULL_DURING_A_REMOVAL(
      "queue/BoundedQueue",
      "!editor.isUnsettled()",
      "true",
      junit("stress.model.QueueModelTest#aChosenScenarioIsLinearizable")),
  HOLLOW_SEGMENT_RETIRED_UNDER_THE_HEAD(
      "queue/Chain",
      " && isAheadOfHead(before)",
      "",
      junit("queue.InternalsModelTest#unlinkingNeverRetiresASegmentThatBecomesTheHead")),
  REFUSED_ITEM_DROPPED(
      "queue/Editor",
      "Object outcome = item;\n    claimed",
      "Object outcome = Mark.TAKEN;\n    claimed",
      jcstress("PollAgainstRefusedDrain")),
  BULK_TAKE_WITHOUT_A_CLAIM(
      "queue/Editor",
      "outcome = Mark.TAKEN;\n      long tail",
      "outcome = Mark.TAKEN; segment.set(head, outcome);\n      long tail",
      jcstress("PollAgainstTakeAll")),
  OFFER_TAKES_THE_LOCK(
      "queue/BoundedQueue",
      "int capacity = editor.capacity();",
      "editor.awaitSettled(); int capacity = editor.capacity();",
      junit("stress.model.QueueModelTest#offerAndPollAreObstructionFree")),
  CONSUMER_SKIPS_ITS_LAST_LOOK(
      "queue/Consumers",
      "if (!items.hasItems()) {",
      "{",
      junit("stress.model.WakingModelTest#twoItemsReachTwoConsumers")),
  CONSUMER_KEEPS_THE_WAKE_UP(
      "queue/Consumers",
      "!sleepers.isEmpty() && items.hasItems()",
      "false",
      junit("stress.model.WakingModelTest#twoItemsReachTwoConsumers")),
  STANDBY_NEVER_ENDS(
      "queue/Consumers",
      "} finally {\n      standingBy = false;",
      "} finally {",
      junit("stress.model.WakingModelTest#aConsumerThatStandsByLeavesNoItemBesideASleeper")),
  WAKER_SKIPS_ITS_SECOND_LOOK(
      "queue/Consumers",
      "woken || !items.hasItems()",
      "true",
      junit("queue.InternalsModelTest#aWakerThatFindsOnlyEndedSleepersLooksAgain")),
  WAKE_UP_THAT_MEETS_A_TIME_OUT_IS_LOST(
      "queue/Sleeper",
      "return end() != null;",
      "boolean asleep = isAsleep(); thread = null; return asleep;",
      junit("stress.model.WakingModelTest#aConsumerThatTimesOutPassesItsWakeUpOn")),
  PRODUCER_SKIPS_ITS_LAST_LOOK(
      "queue/Producers", "if (!ready.getAsBoolean()) {", "{", jcstress("PollAgainstSleep")),
  PRODUCER_KEEPS_THE_WAKE_UP(
      "queue/Producers",
      "!sleepers.isEmpty() && hasRoom.getAsBoolean()",
      "false",
      junit("stress.model.WakingModelTest#roomFromADrainReachesBothProducers")),
  SUBMIT_SKIPS_ITS_SECOND_LOOK(
      "engine/Admission",
      "isServed() || settle(task)",
      "true",
      junit("stress.model.EngineModelTest#aTaskThatRacesShutdownIsRunOrRejected")),
  THREAD_STARTS_BESIDE_AN_IDLE_ONE(
      "engine/CountedBacklog",
      "Math.min(load.get(), limits.max())",
      "limits.max()",
      junit("stress.model.OverloadModelTest#aSubmitAfterAGetFindsTheWorkerIdle")),
  RESULT_SHOWS_BEFORE_ITS_WORKER_IS_FREE(
      "CountedFuture",
      "backlog.resultIsReady(entry);",
      "",
      junit("stress.model.OverloadModelTest#aSubmitAfterAGetFindsTheWorkerIdle")),
  WAITING_SUBMITTER_MISSES_THE_NEWS(
      "queue/Producers",
      " || news.getAsBoolean()",
      "",
      junit("stress.model.OverloadModelTest#aShutdownReachesASubmitterThatIsAboutToWait")),
  WAITING_SUBMITTER_MISSES_A_CANCEL(
      "engine/WaitingRoom",
      "|| cancellations.isPending()",
      "",
      junit("stress.model.OverloadModelTest#aCancelReachesASubmitterThatIsAboutToWait")),
  REJECTED_DURING_ANOTHERS_SCAN(
      "engine/Purger",
      "scansUnderWay.get() > 0",
      "false",
      junit("stress.model.OverloadModelTest#racingSubmittersBothGetThePlacesOfCancelledTasks")),
  EARLIER_TIMER_DOES_NOT_WAKE_THE_WATCHER(
      "timer/TimerQueue",
      "first && watcher != null",
      "false && watcher != null",
      junit("stress.model.TimerModelTest#anEarlierTimerReachesTheWatcher")),
  PERIODIC_TASK_QUEUED_WITHOUT_A_SECOND_LOOK(
      "Timekeeper",
      "mayRun(task) && !task.isCancelled()",
      "true",
      junit(
          "stress.model.TimerModelTest#aPeriodicTaskThatRacesAShutdownOrACancelLeavesNothingQueued")),
  LANES_IGNORE_A_SHRINK(
      "queue/Lanes",
      "(!uneven || size() < capacity) && ",
      "",
      junit("stress.model.OrderModelTest#lanesKeepToABoundThatShrinks")),
  WORKER_EXPIRES_WITHOUT_LOOKING(
      "engine/RunState",
      "needed = isUnderstaffed();",
      "needed = false;",
      junit("stress.model.EngineModelTest#tasksSubmittedAsTheLastWorkerExpiresAreRun")),
  MAXIMUM_CHECKED_ONLY_OUTSIDE_THE_LOCK(
      "engine/RunState",
      "slots >= bound.applyAsInt(limits) || ",
      "",
      jcstress("SubmittersAgainstMax")),
  NUDGE_REACHES_A_TASK(
      "engine/Slot",
      "seen != NUDGING && ",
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
      "engine/Crew",
      "state.hasUseForWorker(false) && launch(slot, null)",
      "state.hasUseForWorker(false) && (launch(slot, null) || true)",
      junit("stress.model.EngineModelTest#aKilledWorkerThatGetsNoSuccessorLetsThePoolTerminate")),
  STOP_FORGETS_THE_QUEUED_TASKS(
      "engine/RunState",
      "return backlog.drain();",
      "backlog.drain(); return List.of();",
      junit("stress.soak.SoakTest")),
  SLOT_COUNT_NOT_VOLATILE(
      "engine/RunState",
      "private volatile int slots;",
      "private int slots;",
      jcstress("RetireAgainstOffer")),
  WAIT_ANNOUNCED_WITHOUT_A_FENCE(
      "engine/Slot",
      "gate = WAITING;",
      "GATE.setRelease(this, WAITING);",
      jcstress("NudgeAgainstWait")),
  TASK_COUNT_NOT_RELEASED(
      "engine/Slot",
      "STEPS.setRelease(this, value);",
      "STEPS.setOpaque(this, value);",
      jcstress("ResultPublication"),
      "x86 keeps stores in order, and HotSpot moves none past an opaque one");

  /** The library's sources, from this module's folder. */
  static final Path SOURCES = Path.of("..", "impl", "src", "main", "java", "dev", "millrace");

  final Path file;
  final String sound;
  final String broken;
  final Catcher catcher;

  /** Why some hardware cannot show this bug, or null if every machine must. */
  final String excuse;

  Bug(String type, String sound, String broken, Catcher catcher) {
    this(type, sound, broken, catcher, null);
  }

  Bug(String type, String sound, String broken, Catcher catcher, String excuse) {
    this.file = Path.of(type + ".java");
    this.sound = sound;
    this.broken = broken;
    this.catcher = catcher;
    this.excuse = excuse;
  }
}
