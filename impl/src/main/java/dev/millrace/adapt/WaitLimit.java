package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.QueueLimit;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.observe.TimeFormat;
import dev.millrace.task.Job;
import org.jspecify.annotations.Nullable;

/** Keeps a job out of the queue if its predicted wait is too long. */
final class WaitLimit implements QueueLimit {
  /**
   * A forecast visits every worker, so it is kept for this long to admit tasks. Only a new one
   * refuses.
   */
  private static final long FORECAST_LIFE_NANOS = MILLISECONDS.toNanos(1);

  private final Engine engine;
  private final TimeLimits limits;

  /** Any submitter may replace it. */
  private volatile @Nullable WaitForecast recent;

  WaitLimit(Engine engine, TimeLimits limits) {
    this.engine = engine;
    this.limits = limits;
  }

  @Override
  public Answer tryEnter(Job job) {
    long bound = limits.bounds().predictedWait();
    long wait = bound == TimeBounds.OFF || isRecentlyWithin(bound) ? 0 : predict(job, 0);
    return wait <= bound
        ? Answer.ACCEPTED
        : Answer.refused(
            () ->
                ("the task would wait about " + TimeFormat.of(wait))
                    + (", and rejectIfWaitExceeds is " + TimeFormat.of(bound)));
  }

  @Override
  public boolean wouldEnterWithout(int jobsAhead, Job job) {
    long bound = limits.bounds().predictedWait();
    return bound == TimeBounds.OFF || predict(job, jobsAhead) <= bound;
  }

  @Override
  public void refused() {
    limits.refused.increment();
  }

  private boolean isRecentlyWithin(long bound) {
    WaitForecast forecast = recent;
    return forecast != null
        && System.nanoTime() - forecast.madeAt < FORECAST_LIFE_NANOS
        && forecast.waitBehind(engine.queue().size()) <= bound;
  }

  /**
   * Reads the workers first and the queue second. A worker that takes a task in between then counts
   * as free while that task is no longer counted, which errs towards accepting.
   */
  private long predict(Job job, int jobsDropped) {
    if (engine.admission().expectsToStartThread()) {
      return 0;
    }
    WaitForecast forecast = WaitForecast.of(engine.workers(), engine.slots(), limits.averageRun());
    recent = forecast;
    return forecast.waitBehind(Math.max(0, engine.queue().countAhead(job) - jobsDropped));
  }
}
