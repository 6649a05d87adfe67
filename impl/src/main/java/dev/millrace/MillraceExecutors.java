package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/**
 * Factories for the kinds of pool that {@link Executors} makes, and a few more. Each pool has a
 * name and bounds, and throws {@link RejectedExecutionException} when it is full. A bound that is
 * out of range, or is {@link Integer#MAX_VALUE}, causes an {@link IllegalArgumentException}. For
 * more options, use {@link MillraceExecutor#builder}.
 */
public final class MillraceExecutors {
  private MillraceExecutors() {}

  /**
   * {@return a pool with a fixed number of threads}
   *
   * @param name names the pool and its threads
   * @param threads how many
   * @param queueCapacity the most tasks that may wait
   */
  public static MillraceExecutor fixed(String name, int threads, int queueCapacity) {
    return builder(name, threads, queueCapacity).build();
  }

  /**
   * {@return a pool that runs its tasks one at a time, in order} A thread that dies is replaced. It
   * refuses to be resized to more threads.
   *
   * @param name names the pool and its thread
   * @param queueCapacity the most tasks that may wait, at least 1
   */
  public static MillraceExecutor single(String name, int queueCapacity) {
    BaseBuilder.atLeastOne("queueCapacity", queueCapacity);
    return new SingleThreadPool(builder(name, 1, queueCapacity));
  }

  /**
   * {@return a pool with no queue} It hands each task to the most recently idle thread, or to a new
   * one. Threads end after 60 idle seconds.
   *
   * @param name names the pool and its threads
   * @param maxThreads the most threads
   */
  public static MillraceExecutor cached(String name, int maxThreads) {
    return builder(name, maxThreads, 0).threads(0, maxThreads).build();
  }

  /**
   * {@return a pool that starts waiting tasks by {@linkplain Prioritized priority}, and then in
   * order} That holds for {@code submit}, {@code invokeAll} and {@code invokeAny} too.
   *
   * @param name names the pool and its threads
   * @param threads how many
   * @param queueCapacity the most tasks that may wait
   */
  public static MillraceExecutor priority(String name, int threads, int queueCapacity) {
    return builder(name, threads, queueCapacity).queueing(Queueing.PRIORITY).build();
  }

  /**
   * {@return a scheduler} It removes a timer that is cancelled, and logs a periodic task that
   * throws.
   *
   * @param name names the scheduler and its threads
   * @param threads how many
   * @param queueCapacity the most timers that may be pending
   */
  public static MillraceScheduler scheduled(String name, int threads, int queueCapacity) {
    return MillraceScheduler.builder(name)
        .threads(bound("threads", threads))
        .queueCapacity(bound("queueCapacity", queueCapacity))
        .build();
  }

  /**
   * {@return a pool for tasks that submit more tasks} See {@link Queueing#WORK_STEALING}.
   *
   * @param name names the pool and its threads
   * @param threads how many
   * @param queueCapacity the most tasks that may wait, in all the workers' queues together
   */
  public static MillraceExecutor workStealing(String name, int threads, int queueCapacity) {
    return builder(name, threads, queueCapacity).queueing(Queueing.WORK_STEALING).build();
  }

  /**
   * {@return a fixed pool with one thread more than there are cores} That is a rule of thumb for
   * tasks that compute, and only a starting point.
   *
   * @param name names the pool and its threads
   * @param queueCapacity the most tasks that may wait
   */
  public static MillraceExecutor cpuBound(String name, int queueCapacity) {
    return fixed(name, cores() + 1, queueCapacity);
  }

  /**
   * {@return a fixed pool with two threads for each core} That is a rule of thumb for tasks that
   * wait, and only a starting point.
   *
   * @param name names the pool and its threads
   * @param queueCapacity the most tasks that may wait
   */
  public static MillraceExecutor ioBound(String name, int queueCapacity) {
    return fixed(name, 2 * cores(), queueCapacity);
  }

  /**
   * {@return a fixed pool with cores × (1 + wait ÷ compute) threads, rounded up}
   *
   * @param name names the pool and its threads
   * @param queueCapacity the most tasks that may wait
   * @param wait how long a typical task is blocked
   * @param compute how long it computes, above 0
   */
  public static MillraceExecutor ioBound(
      String name, int queueCapacity, Duration wait, Duration compute) {
    if (wait.isNegative() || compute.isNegative() || compute.isZero()) {
      throw new IllegalArgumentException(
          "wait must be 0 or more and compute above 0, but they are " + wait + " and " + compute);
    }
    double waits = (double) cores() * NANOSECONDS.convert(wait) / NANOSECONDS.convert(compute);
    return fixed(name, (int) Math.ceil(cores() + waits), queueCapacity);
  }

  private static PoolBuilder builder(String name, int threads, int queueCapacity) {
    return MillraceExecutor.builder(name)
        .threads(bound("threads", threads), threads)
        .queueCapacity(bound("queueCapacity", queueCapacity));
  }

  private static int bound(String what, int value) {
    if (value == Integer.MAX_VALUE) {
      throw new IllegalArgumentException(what + " must be a real bound, not Integer.MAX_VALUE");
    }
    return value;
  }

  private static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** A pool that refuses to grow beyond one thread, since its users rely on the order of tasks. */
  private static final class SingleThreadPool extends MillraceExecutor {
    SingleThreadPool(PoolBuilder builder) {
      super(builder.serial());
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
      requireOne(maximumPoolSize);
      super.setMaximumPoolSize(maximumPoolSize);
    }

    @Override
    public void resize(PoolLimits limits) {
      requireOne(limits.maxThreads());
      super.resize(limits);
    }

    private static void requireOne(int max) {
      if (max > 1) {
        throw new IllegalArgumentException(
            "A single-thread pool keeps its tasks in order, and cannot have " + max + " threads");
      }
    }
  }
}
