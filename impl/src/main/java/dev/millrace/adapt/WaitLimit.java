package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.QueueLimit;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.queue.QueueView;
import dev.millrace.task.Job;
import dev.millrace.time.TimeFormat;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job out of the queue if its predicted wait is too long. A forecast visits the workers, so
 * it is kept for a moment. From it follows how many more jobs the queue may take, so most submits
 * read neither the clock nor the queue's head.
 */
final class WaitLimit implements QueueLimit {
  private static final long FORECAST_LIFE_NANOS = MILLISECONDS.toNanos(1);

  /** It is taken that fewer workers are at once between a task and their next look at the queue. */
  private static final int MOST_FINISHING = 64;

  /**
   * A forecast, and what follows from it under one bound.
   *
   * @param watch began before the forecast
   * @param slots the number of workers before it
   * @param acceptedBelow a job may enter while the queue has accepted fewer than this
   */
  private record Allowance(
      WaitForecast forecast,
      Object watch,
      int slots,
      long madeAt,
      long bound,
      long acceptedBelow) {}

  private final Engine engine;
  private final QueueView<Runnable> queue;
  private final TimeLimits limits;
  private final Forecaster forecaster;

  /**
   * A copy, which spares each submit two steps. It is written under the lock of {@code Resizer}.
   */
  private volatile long bound;

  /** Any submitter may replace it. */
  private volatile @Nullable Allowance recent;

  WaitLimit(Engine engine, TimeLimits limits, Forecaster forecaster) {
    this.engine = engine;
    this.queue = engine.queue();
    this.limits = limits;
    this.forecaster = forecaster;
  }

  void setBound(long nanos) {
    bound = nanos;
  }

  @Override
  public Answer tryEnter(Job job) {
    long bound = this.bound;
    return bound == TimeBounds.OFF || surelyAdmits(job, queue.accepted())
        ? Answer.ACCEPTED
        : judge(job, bound);
  }

  @Override
  public boolean wouldEnterWithout(int jobsAhead, Job job) {
    long bound = this.bound;
    return bound == TimeBounds.OFF || predict(job, jobsAhead, bound) <= bound;
  }

  @Override
  public void refused() {
    limits.refused.increment();
  }

  /** A job's stamp may be from just before the forecast. One that is offered again is far older. */
  @Override
  public boolean surelyAdmits(Job job, long accepted) {
    long bound = this.bound;
    if (bound == TimeBounds.OFF) {
      return true;
    }
    Allowance allowance = recent;
    return allowance != null
        && allowance.bound == bound
        && Math.abs(job.stamp().earliest() - allowance.madeAt) < FORECAST_LIFE_NANOS
        && accepted < allowance.acceptedBelow;
  }

  private Answer judge(Job job, long bound) {
    long wait = predict(job, 0, bound);
    return wait <= bound
        ? Answer.ACCEPTED
        : Answer.refused(
            () ->
                ("the task would wait about " + TimeFormat.of(wait))
                    + (", and rejectIfWaitExceeds is " + TimeFormat.of(bound)));
  }

  private long predict(Job job, int jobsDropped, long bound) {
    if (engine.admission().expectsToStartThread()) {
      return 0;
    }
    Allowance allowance = recent;
    if (allowance != null && isFresh(allowance, bound)) {
      int ahead = ahead(job, jobsDropped);
      long wait = allowance.forecast.waitBehind(ahead);
      if (wait <= bound || isBehindEveryFreeWorker(ahead, allowance)) {
        return wait;
      }
    }
    long wait = renew(bound, /* ofEveryWorker= */ false).waitBehind(ahead(job, jobsDropped));
    return wait > bound && queue.hasIdleConsumer()
        ? renew(bound, /* ofEveryWorker= */ true).waitBehind(ahead(job, jobsDropped))
        : wait;
  }

  /** Whether the workers that have become free since the forecast are needed for other jobs. */
  private boolean isBehindEveryFreeWorker(int ahead, Allowance allowance) {
    return ahead >= engine.slots()
        || ((ahead >= MOST_FINISHING || nobodyHasComeFree(allowance)) && !queue.hasIdleConsumer());
  }

  private boolean nobodyHasComeFree(Allowance allowance) {
    return !allowance.forecast.hasSilentWorker()
        && engine.slots() == allowance.slots
        && limits.ends().isQuietSince(allowance.watch);
  }

  private static boolean isFresh(Allowance allowance, long bound) {
    return allowance.bound == bound && System.nanoTime() - allowance.madeAt < FORECAST_LIFE_NANOS;
  }

  private WaitForecast renew(long bound, boolean ofEveryWorker) {
    Object watch = limits.ends().begin();
    int slots = engine.slots();
    WaitForecast forecast =
        ofEveryWorker ? forecaster.ofEveryWorker() : forecaster.ofEnoughWorkers();
    long gone = queue.accepted() - queue.size();
    recent =
        new Allowance(
            forecast, watch, slots, forecast.madeAt, bound, gone + forecast.placesWithin(bound));
    return forecast;
  }

  /**
   * The queue is read after the workers. A worker that takes a task in between then counts as free
   * while that task is no longer counted, which errs towards accepting.
   */
  private int ahead(Job job, int jobsDropped) {
    return Math.max(0, queue.countAhead(job) - jobsDropped);
  }
}
