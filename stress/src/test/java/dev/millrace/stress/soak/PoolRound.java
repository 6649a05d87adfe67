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
  private final KeyOrder order;
  private final Callers callers;
  private final TrackedThreads threads;
  private final SoakedPool pool;
  private long barrierTasks;

  PoolRound(RoundPlan plan) {
    this.plan = plan;
    random = new SplittableRandom(plan.seed()).split();
    ledger = new Ledger(plan.bursts() * plan.burstSize());
    order = new KeyOrder(plan.options().runningPerKey(), ledger);
    callers = new Callers(plan, ledger);
    threads = new TrackedThreads(plan.seed());
    pool = SoakedPool.of(plan, threads);
  }

  /** Adds what has happened to the coverage, or throws with all that is known about the pool. */
  void execute(Coverage coverage) {
    try {
      for (int burst = 1; burst < plan.bursts(); burst++) {
        burst(-1);
        await(
            "the queued tasks to run",
            () -> callers.areAllAnswered() || threads.hasStarvedThePool());
        runTasksThatMeet();
      }
      burst(plan.shutdownAt());
      awaitTermination();
      audit();
      callers.tasks().forEach(task -> coverage.add(task.route, ledger.fateOf(task.id)));
      coverage.add(plan.options());
      coverage.addLate(pool.stats().late());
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
    pool.setRejectedExecutionHandler(handler());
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
        shutDown(plan.shutdown(), own);
      }
      SoakTask task = SoakTask.draw(plan, ledger, order, own);
      callers.add(task);
      try {
        task.submitTo(pool);
      } catch (PlantedFailure noThread) {
        task.settle(Ledger.Fate.REFUSED);
      } catch (RejectedExecutionException notDiscarded) {
        task.settle(Ledger.Fate.REJECTED);
      }
      late += pool.isShutdown() ? 1 : 0;
    }
  }

  private void shutDown(RoundPlan.Shutdown how, SplittableRandom own) {
    switch (how) {
      case ORDERLY -> pool.shutdown();
      case NOW -> shutDownNow();
      case GRACEFUL -> shutDownGracefully(Duration.ofNanos(own.nextInt(3) * 100_000L));
    }
  }

  private void shutDownNow() {
    for (Runnable shown : pool.shutdownNow()) {
      SoakTask task = pool.taskOf(shown);
      task.takeBack(shown, Ledger.Fate.RETURNED, /* answered= */ task.route.asksToBeTold());
    }
  }

  private void shutDownGracefully(Duration timeout) {
    for (Runnable shown : pool.shutdownGracefully(timeout).unstarted()) {
      pool.taskOf(shown).takeBack(shown, Ledger.Fate.UNSTARTED, /* answered= */ true);
    }
  }

  private RejectedExecutionHandler handler() {
    return switch (plan.overflow()) {
      case HAND_BACK -> (task, executor) -> reject(task);
      case WAIT -> (task, executor) -> waitOrReject(task);
      case DISCARD -> Rejections.discard();
      case DISCARD_OLDEST -> Rejections.discardOldest();
      case DISCARD_LEAST_URGENT -> Rejections.discardLeastUrgent();
    };
  }

  private void waitOrReject(Runnable task) {
    try {
      WAIT.rejectedExecution(task, pool);
    } catch (RejectedExecutionException noRoom) {
      // RandomOperations sent this interrupt, which would cut every later wait short.
      Thread.interrupted();
      reject(task);
    }
  }

  @SuppressWarnings(
      "ThreadPriorityCheck") // Or submitters would keep the cores, and do little else.
  private void reject(Runnable task) {
    pool.takeBack(task, Ledger.Fate.REJECTED);
    if (pool.taskOf(task).id % REJECTIONS_PER_YIELD == 0) {
      Thread.yield();
    }
  }

  /**
   * Submits a task for each core thread, none of which ends until all have begun. In a burst, a
   * busy worker gets round to the task that a sleeper should have had. Here none can.
   */
  private void runTasksThatMeet() {
    threads.setFaulty(false);
    pool.setRejectedExecutionHandler(
        plan.overflow() == RoundPlan.Overflow.WAIT ? WAIT : Rejections.abort());
    if (plan.hasTimeBounds()) {
      pool.resize(
          limits ->
              limits
                  .withShedLoad(null)
                  .withRejectIfWaitExceeds(null)
                  .withExpireAfter(null)
                  .withInterruptAfter(null));
    }
    int size = Math.max(1, pool.getCorePoolSize());
    CountDownLatch absent = new CountDownLatch(size);
    for (int i = 0; i < size; i++) {
      await("room for a task", () -> tryExecute(() -> awaitOthers(absent)));
    }
    barrierTasks += size;
    await(size + " tasks to run at once", () -> absent.getCount() == 0);
    await("the tasks that had no thread to run", callers::areAllAnswered);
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
      shutDownNow(); // A documented limit: shutdown waits for tasks that could get no thread.
    } else if (!pool.isTerminated() && plan.interfering()) {
      pool.purge(); // RandomOperations may have drained such tasks without telling the pool.
    }
    await("termination", pool::isTerminated);
    await("the threads to end", () -> threads.alive().isEmpty());
    await("the time-outs to strike", callers::haveTimedOut);
  }

  private void audit() {
    callers.audit();
    long ran = callers.tasks().filter(SoakTask::wasStarted).count() + barrierTasks;
    assertThat(threads.unexpectedFailures()).as("uncaught exceptions").isEmpty();
    assertThat(ledger.discrepancies()).as("the ledger's discrepancies").isEmpty();
    assertThat(pool.afterCalls.sum()).as("afterExecute calls").isEqualTo(ran);
    assertThat(pool.getCompletedTaskCount())
        .as("completed tasks")
        .isEqualTo(ran + ledger.count(Ledger.Fate.VETOED));
    auditExpiry();
    assertThat(pool.stats().keys().orElse(0)).as("keys that are left").isZero();
    assertThat(pool.stats().queuedWeight().orElse(0)).as("weight that is left").isZero();
    assertThat(pool.terminations).as("terminated() calls").hasValue(1);
    assertThat(pool.endedEarly).as("terminated() ran before the last task").isFalse();
    assertThat(pool.getPoolSize()).as("pool size").isZero();
    assertThat(pool.getLargestPoolSize())
        .as("largest size")
        .isLessThanOrEqualTo(plan.interfering() ? RoundPlan.MOST_THREADS : plan.max());
  }

  /** The pool counts an expiry first, so a caller who gives up may still end the future. */
  private void auditExpiry() {
    long expired = ledger.count(Ledger.Fate.EXPIRED);
    long inDoubt =
        ledger.count(Ledger.Fate.EXPIRED_OR_DISCARDED) + ledger.count(Ledger.Fate.GIVEN_UP);
    long untold =
        callers
            .tasks()
            .filter(
                task ->
                    !task.route.asksToBeTold()
                        && (task.wasStarted() || ledger.fateOf(task.id) == Ledger.Fate.VETOED))
            .count();
    assertThat(pool.stats().expired())
        .as("expired tasks")
        .isBetween(expired, plan.expires() ? expired + inDoubt : 0);
    assertThat(pool.stats().late()).as("late tasks").isBetween(0L, plan.expires() ? untold : 0);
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
