package dev.millrace.tune;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.policy.Growth;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;

/** Runs each trial on a new {@link MillraceExecutor}, with the calling thread as the sender. */
final class PoolTrialRunner implements TrialRunner {
  /** A sleep overshoots by up to about this. */
  private static final long TIMER_SLACK_NANOS = 150_000;

  /**
   * For a goal below this, the sender spins through that overshoot. Otherwise it leaves its core
   * free.
   */
  private static final long TIGHT_GOAL_NANOS = 2_000_000;

  /** How long interrupted workers have to leave, before they are abandoned. */
  private static final long EXIT_NANOS = 200_000_000;

  private final Job job;

  PoolTrialRunner(Job job) {
    this.job = job;
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public Trial run(TrialPlan plan) throws InterruptedException, Obstacle.FoundException {
    TrialRecorder log = new TrialRecorder(plan);
    Queue<Thread> workers = new ConcurrentLinkedQueue<>();
    MillraceExecutor pool = build(plan.sizing(), workers);
    Trial trial;
    try {
      pool.prestartAllCoreThreads();
      long cpuAtStart = cpuNanos(workers);
      long origin = System.nanoTime();
      awaitEnd(send(plan, log, pool, origin), origin + plan.nanos());
      long took = Math.max(plan.arrivalNanos(), System.nanoTime() - origin);
      trial = log.close((double) (cpuNanos(workers) - cpuAtStart) / took);
    } catch (OutOfMemoryError e) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.THREAD_LIMIT,
          "This JVM could not run %s: %s",
          Units.threads(plan.sizing()),
          e.getMessage());
    } finally {
      pool.shutdownNow();
    }
    pool.awaitTermination(EXIT_NANOS, NANOSECONDS);
    return trial.withStuckThreads(pool.getActiveCount());
  }

  private MillraceExecutor build(Sizing sizing, Queue<Thread> workers) {
    PoolBuilder builder =
        MillraceExecutor.builder("trial")
            .threads(sizing.coreThreads(), sizing.reachableThreads())
            .queueCapacity(sizing.queueCapacity())
            .growth(sizing.threadsFirst() ? Growth.THREADS_FIRST : Growth.QUEUE_FIRST)
            .rejection((task, pool) -> ((Call) task).reject())
            .threadFactory(
                worker -> {
                  Thread thread = job.newThread(worker);
                  workers.add(thread);
                  return thread;
                });
    WaitBound bound = sizing.waitBound();
    if (bound != null) {
      builder.shedLoad(Duration.ofNanos(bound.nanos()));
    }
    return builder.build();
  }

  /** Returns a latch that opens when every task that was sent has ended. */
  private CountDownLatch send(TrialPlan plan, TrialRecorder log, Executor pool, long origin)
      throws InterruptedException {
    CountDownLatch ended = new CountDownLatch(log.size());
    RandomGenerator random = new SplittableRandom(~plan.seed());
    Integer limit = plan.downstreamLimit();
    Downstream downstream = limit == null ? Callable::call : Downstream.limitedTo(limit, log);
    long spinNanos = plan.goalNanos() < TIGHT_GOAL_NANOS ? TIMER_SLACK_NANOS : 0;
    for (int task = 0; task < log.size(); task++) {
      Call call = new Call(job.next(random, downstream), task, log, origin, ended);
      long now = waitUntil(origin + log.arrival(task), spinNanos) - origin;
      if (now > plan.nanos()) {
        return new CountDownLatch(0);
      }
      log.sent(task, now);
      pool.execute(call);
    }
    return ended;
  }

  private static void awaitEnd(CountDownLatch ended, long deadline) throws InterruptedException {
    // A task that has not ended by the deadline is a miss, which the recorder detects itself.
    boolean unused = ended.await(deadline - System.nanoTime(), NANOSECONDS);
  }

  private static long waitUntil(long due, long spinNanos) throws InterruptedException {
    long now = System.nanoTime();
    for (; due - now > 0; now = System.nanoTime()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      LockSupport.parkNanos(due - now - spinNanos);
    }
    return now;
  }

  private static long cpuNanos(Queue<Thread> workers) {
    return workers.stream()
        .mapToLong(worker -> ManagementFactory.getThreadMXBean().getThreadCpuTime(worker.getId()))
        .filter(nanos -> nanos > 0)
        .sum();
  }

  private record Call(
      Callable<?> body, int task, TrialRecorder log, long origin, CountDownLatch ended)
      implements Runnable {
    @Override
    public void run() {
      long start = System.nanoTime();
      try {
        body.call();
        log.completed(task, start - origin, System.nanoTime() - origin);
      } catch (Throwable failure) {
        log.failed(task, failure);
      } finally {
        ended.countDown();
      }
    }

    void reject() {
      log.rejected(task);
      ended.countDown();
    }
  }
}
