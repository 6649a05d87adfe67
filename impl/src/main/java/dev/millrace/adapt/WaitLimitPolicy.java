package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.AdmissionPolicy;
import dev.millrace.engine.AdmissionSteps;
import dev.millrace.engine.GrowthPolicy;
import dev.millrace.engine.QueueConfig;
import dev.millrace.engine.TimeBounds;
import dev.millrace.engine.WorkQueue;
import dev.millrace.observe.TimeFormat;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a task out of the queue if its predicted wait is too long. It treats such a pool as full:
 * the task gets a thread beyond the core size if the maximum allows one, and is refused otherwise.
 */
final class WaitLimitPolicy implements AdmissionPolicy {
  /**
   * A forecast visits every worker, so it is kept for this long to admit tasks. Only a new one
   * refuses.
   */
  private static final long FORECAST_LIFE_NANOS = MILLISECONDS.toNanos(1);

  private final GrowthPolicy growth;
  private final WorkQueue workQueue;
  private final TimeLimits limits;

  /** Any submitter may replace it. */
  private volatile @Nullable WaitForecast recent;

  /** The predicted wait and the bound, if they were why this thread's last refused task failed. */
  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another pool, which has its own.
  private final ThreadLocal<long @Nullable []> lastRefusal = new ThreadLocal<>();

  WaitLimitPolicy(QueueConfig queue, TimeLimits limits) {
    this.growth = queue.growth();
    this.workQueue = queue.workQueue();
    this.limits = limits;
  }

  @Override
  public boolean admit(Runnable task, AdmissionSteps steps) {
    long bound = limits.bounds().predictedWait();
    boolean passes = bound == TimeBounds.OFF || isRecentlyWithin(bound);
    long wait = passes ? 0 : predict(task, 0, steps);
    boolean mayTry = wait <= bound || steps.tryStartMissingThread();
    boolean accepted = mayTry ? growth.admit(task, steps) : tryStartExtraThread(task, steps);
    if (!accepted) {
      limits.refused.increment();
      lastRefusal.set(wait <= bound ? null : new long[] {wait, bound});
    }
    return accepted;
  }

  @Override
  public @Nullable String lastRefusal() {
    long[] times = lastRefusal.get();
    return times == null
        ? null
        : ("the task would wait about " + TimeFormat.of(times[0]))
            + (", and rejectIfWaitExceeds is " + TimeFormat.of(times[1]));
  }

  @Override
  public boolean wouldPassWithout(int tasksAhead, Runnable task, AdmissionSteps steps) {
    long bound = limits.bounds().predictedWait();
    return bound == TimeBounds.OFF || predict(task, tasksAhead, steps) <= bound;
  }

  private boolean tryStartExtraThread(Runnable task, AdmissionSteps steps) {
    return growth.growsWhenQueueIsFull() && steps.tryStartExtraThread(task);
  }

  private boolean isRecentlyWithin(long bound) {
    WaitForecast forecast = recent;
    return forecast != null
        && System.nanoTime() - forecast.madeAt < FORECAST_LIFE_NANOS
        && forecast.waitBehind(workQueue.size()) <= bound;
  }

  /**
   * Reads the workers first and the queue second. A worker that takes a task in between then counts
   * as free while that task is no longer counted, which errs towards accepting.
   */
  private long predict(Runnable task, int tasksDropped, AdmissionSteps steps) {
    if (steps.expectsToStartThread()) {
      return 0;
    }
    WaitForecast forecast = WaitForecast.of(steps.workers(), steps.slots(), limits.averageRun());
    recent = forecast;
    return forecast.waitBehind(Math.max(0, workQueue.countAhead(task) - tasksDropped));
  }
}
