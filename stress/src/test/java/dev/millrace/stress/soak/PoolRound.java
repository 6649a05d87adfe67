package dev.millrace.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.Rejections;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * One pool's life: bursts of tasks, a pause after each, and a shutdown in the middle of the last
 * burst. Nothing touches the pool during a pause, so nothing can hide a lost wake-up.
 */
final class PoolRound {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final long POLL_NANOS = 100_000;

  /** How many tasks a submitter still offers once it has seen the shutdown. */
  private static final int LATE_TASKS = 5;

  /** A yield can cost a whole time slice, which is too much to pay for each rejection. */
  private static final int REJECTIONS_PER_YIELD = 8;

  private static final RejectedExecutionHandler WAIT =
      Rejections.waitUpTo(Duration.ofNanos(50_000));

  private final RoundPlan plan;
  private final SplittableRandom random;
  private final Ledger ledger;
  private final TrackedThreads threads;
  private final SoakedPool pool;
  private long barrierTasks;

  PoolRound(RoundPlan plan) {
    this.plan = plan;
    random = new SplittableRandom(plan.seed()).split();
    ledger = new Ledger(plan.bursts() * plan.burstSize());
    threads = new TrackedThreads(plan.seed());
    pool = SoakedPool.of(plan, threads);
    pool.setRejectedExecutionHandler(
        plan.waitsForRoom() ? PoolRound::waitOrReject : PoolRound::reject);
  }

  /** Returns the balanced ledger, or throws with all that is known about the pool. */
  Ledger execute() {
    try {
      for (int burst = 1; burst < plan.bursts(); burst++) {
        burst(-1);
        await(
            "the queued tasks to run",
            () -> ledger.outstanding() == 0 || threads.hasStarvedThePool());
        runTasksThatMeet();
      }
      burst(plan.shutdownAt());
      awaitTermination();
      audit();
      return ledger;
    } catch (AssertionError | RuntimeException failure) {
      AssertionError report = new AssertionError(failure.getMessage() + "\n" + describe(), failure);
      threads.unexpectedFailures().forEach(report::addSuppressed);
      throw report;
    } finally {
      pool.shutdownNow();
    }
  }

  private void burst(int shutdownAt) {
    if (plan.hasTimeBounds()) {
      pool.resize(plan.withTimeBounds(pool.limits(), random));
    }
    threads.setFaulty(plan.faultyFactory());
    AtomicInteger tickets = new AtomicInteger();
    List<Thread> actors = new ArrayList<>();
    for (int i = 0; i < plan.submitters(); i++) {
      SplittableRandom own = random.split();
      actors.add(threads.start("submitter", () -> submit(tickets, shutdownAt, own)));
    }
    if (plan.interfering()) {
      List<Thread> submitters = List.copyOf(actors);
      RandomOperations operations = new RandomOperations(plan, pool, threads, random.split());
      actors.add(
          threads.start(
              "random-operations",
              () -> operations.performWhile(() -> submitters.stream().anyMatch(Thread::isAlive))));
    }
    // On a busy machine a burst may take any time, so only one that stands still has stalled.
    BooleanSupplier over = () -> actors.stream().noneMatch(Thread::isAlive);
    while (!over.getAsBoolean()) {
      int seen = tickets.get();
      LockSupport.parkNanos(POLL_NANOS);
      await("the burst to go on", () -> over.getAsBoolean() || tickets.get() != seen);
    }
  }

  private void submit(AtomicInteger tickets, int shutdownAt, SplittableRandom own) {
    int late = 0;
    while (late < LATE_TASKS) {
      int ticket = tickets.getAndIncrement();
      if (ticket >= plan.burstSize()) {
        return;
      }
      if (ticket == shutdownAt) {
        shutDown(plan.abrupt());
      }
      SoakTask soakTask =
          new SoakTask(
              ledger,
              ledger.issue(),
              plan.faultyTasks() ? SoakTask.Fault.draw(own) : SoakTask.Fault.NONE,
              plan.carriesContext());
      SoakTask.SUBMITTED.set(soakTask);
      try {
        pool.execute(soakTask);
      } catch (PlantedFailure noThread) {
        soakTask.settle(Ledger.Fate.REFUSED);
      }
      late += pool.isShutdown() ? 1 : 0;
    }
  }

  private void shutDown(boolean abrupt) {
    if (abrupt) {
      pool.shutdownNow().forEach(task -> ((SoakTask) task).settle(Ledger.Fate.RETURNED));
    } else {
      pool.shutdown();
    }
  }

  private static void waitOrReject(Runnable task, ThreadPoolExecutor pool) {
    try {
      WAIT.rejectedExecution(task, pool);
    } catch (RejectedExecutionException noRoom) {
      // RandomOperations sent this interrupt, which would cut every later wait short.
      Thread.interrupted();
      reject(task, pool);
    }
  }

  @SuppressWarnings(
      "ThreadPriorityCheck") // Or submitters would keep the cores, and do little else.
  private static void reject(Runnable task, ThreadPoolExecutor pool) {
    if (!(task instanceof SoakTask soakTask)) {
      throw new RejectedExecutionException();
    }
    soakTask.settle(Ledger.Fate.REJECTED);
    if (soakTask.id() % REJECTIONS_PER_YIELD == 0) {
      Thread.yield();
    }
  }

  /**
   * Submits a task for each core thread, none of which ends until all have begun. In a burst, a
   * busy worker gets round to the task that a sleeper should have had. Here none can.
   */
  private void runTasksThatMeet() {
    threads.setFaulty(false);
    if (plan.hasTimeBounds()) {
      pool.resize(
          limits ->
              limits.withRejectIfWaitExceeds(null).withExpireAfter(null).withInterruptAfter(null));
    }
    int size = Math.max(1, pool.getCorePoolSize());
    CountDownLatch absent = new CountDownLatch(size);
    for (int i = 0; i < size; i++) {
      await("room for a task", () -> tryExecute(() -> awaitOthers(absent)));
    }
    barrierTasks += size;
    await(size + " tasks to run at once", () -> absent.getCount() == 0);
    await("the tasks that had no thread to run", () -> ledger.outstanding() == 0);
    threads.forgetFailures();
  }

  private boolean tryExecute(Runnable task) {
    try {
      pool.execute(task);
      return true;
    } catch (RejectedExecutionException full) {
      return false;
    }
  }

  private static void awaitOthers(CountDownLatch absent) {
    absent.countDown();
    try {
      absent.await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void awaitTermination() {
    await("termination", () -> pool.isTerminated() || threads.hasStarvedThePool());
    if (!pool.isTerminated() && !pool.getQueue().isEmpty()) {
      shutDown(true); // A documented limit: shutdown waits for tasks that could get no thread.
    } else if (!pool.isTerminated() && plan.interfering()) {
      pool.purge(); // RandomOperations may have drained such tasks without telling the pool.
    }
    await("termination", pool::isTerminated);
    await("the threads to end", () -> threads.alive().isEmpty());
  }

  private void audit() {
    long ran = ledger.count(Ledger.Fate.RAN) + barrierTasks;
    assertThat(threads.unexpectedFailures()).as("uncaught exceptions").isEmpty();
    assertThat(ledger.discrepancies()).as("the ledger's discrepancies").isEmpty();
    assertThat(pool.afterCalls.sum()).as("afterExecute calls").isEqualTo(ran);
    assertThat(pool.getCompletedTaskCount())
        .as("completed tasks")
        .isEqualTo(ran + ledger.count(Ledger.Fate.VETOED));
    assertThat(pool.stats().expired())
        .as("expired tasks")
        .isEqualTo(ledger.count(Ledger.Fate.EXPIRED));
    assertThat(pool.terminations).as("terminated() calls").hasValue(1);
    assertThat(pool.endedEarly).as("terminated() ran before the last task").isFalse();
    assertThat(pool.getPoolSize()).as("pool size").isZero();
    assertThat(pool.getLargestPoolSize())
        .as("largest size")
        .isLessThanOrEqualTo(plan.interfering() ? RoundPlan.MOST_THREADS : plan.max());
  }

  private String describe() {
    return "%s%n%s, core %d, max %d%n%d tasks outstanding: %s%s"
        .formatted(
            plan,
            pool,
            pool.getCorePoolSize(),
            pool.getMaximumPoolSize(),
            ledger.outstanding(),
            ledger.discrepancies(),
            threads.dump());
  }

  static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Stalled, waiting for " + what);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }
}
