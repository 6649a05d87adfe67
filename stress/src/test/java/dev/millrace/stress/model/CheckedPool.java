package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.TestQueues;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** A real pool whose workers run on the checker's threads, and may expire whenever they idle. */
final class CheckedPool extends MillraceExecutor {
  private final CheckedParking parking;
  private final CheckedThreads threads;
  private final AtomicInteger terminations = new AtomicInteger();
  private long completedAtTermination = -1;

  CheckedPool(Race race, int core, int max) {
    this(new CheckedParking(race, false), core, max);
  }

  private CheckedPool(CheckedParking parking, int core, int max) {
    super(core, max, CheckedParking.BRIEF_NANOS, NANOSECONDS, TestQueues.tiny(2, 4, parking));
    this.parking = parking;
    this.threads = new CheckedThreads(parking);
    setThreadFactory(threads);
  }

  private CheckedPool(CheckedParking parking, PoolBuilder builder) {
    super(
        TestQueues.tiny(builder, 4, parking)
            .keepAlive(Duration.ofNanos(CheckedParking.BRIEF_NANOS)));
    this.parking = parking;
    this.threads = new CheckedThreads(parking);
    setThreadFactory(threads);
  }

  static CheckedPool built(Race race, PoolBuilder builder) {
    return new CheckedPool(new CheckedParking(race, false), builder);
  }

  /**
   * Lets a worker's wait time out after a shutdown. By default it never does, so that a lost
   * wake-up interrupt shows as a hang.
   */
  void allowRecheckAfterShutdown() {
    parking.letAllTimeOutsStrike();
  }

  /** Has the thread factory refuse its next call. */
  void refuseOneThread() {
    AtomicInteger calls = new AtomicInteger();
    setThreadFactory(worker -> calls.getAndIncrement() == 0 ? null : threads.newThread(worker));
  }

  /** Runs the workers that have been started, one after another, until none is left. */
  void runWorkers() {
    threads.runWorkers();
  }

  void runOneWorker() {
    threads.runOneWorker();
  }

  int threadsRun() {
    return threads.run.get();
  }

  void requireTerminatedOnce() {
    runWorkers();
    require(isTerminated(), "the pool terminated");
    require(terminations.get() == 1, "terminated() ran once");
    require(completedAtTermination == getCompletedTaskCount(), "terminated() ran last");
  }

  @Override
  protected void terminated() {
    completedAtTermination = getCompletedTaskCount();
    terminations.incrementAndGet();
  }

  /** What a task throws to kill its worker. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
