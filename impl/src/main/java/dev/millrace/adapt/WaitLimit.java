package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.QueueLimit;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.queue.QueueView;
import dev.millrace.task.Job;
import dev.millrace.time.Pauses;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job out of the queue if the {@link WaitBounds} have no place for it. A forecast visits
 * the workers, so it is kept for a moment. From it follows how many more jobs the queue may take,
 * so most submits read neither the clock nor the queue's head.
 */
@SuppressWarnings("ReferenceEquality") // Each change of the bounds makes a new object.
final class WaitLimit implements QueueLimit {
  private static final long FORECAST_LIFE_NANOS = MILLISECONDS.toNanos(1);

  /** It is taken that fewer workers are at once between a task and their next look at the queue. */
  private static final int MOST_FINISHING = 64;

  /**
   * A forecast, and what follows from it under some bounds.
   *
   * @param watch began before the forecast
   * @param slots the number of workers before it
   * @param acceptedBelow a job of the default priority, or a higher one, may enter while the queue
   *     has accepted fewer than this
   */
  private record Allowance(
      WaitForecast forecast,
      Object watch,
      int slots,
      long madeAt,
      WaitBounds bounds,
      WaitBounds.Places places,
      long acceptedBelow) {
    boolean hasPlace(Job job, int ahead) {
      return ahead < bounds.placesOf(job.priority(), places);
    }
  }

  private final Engine engine;
  private final QueueView<Runnable> queue;
  private final TimeLimits limits;
  private final Forecaster forecaster;
  private final Pauses pauses;

  /** Null while both are off. It is written under the lock of {@code Resizer}. */
  private volatile @Nullable WaitBounds bounds;

  /** Any submitter may replace it. */
  private volatile @Nullable Allowance recent;

  WaitLimit(Engine engine, TimeLimits limits, Forecaster forecaster, Pauses pauses) {
    this.engine = engine;
    this.queue = engine.queue();
    this.limits = limits;
    this.forecaster = forecaster;
    this.pauses = pauses;
  }

  /** A change of other limits leaves an overload as it is. */
  void setBounds(TimeBounds wanted) {
    Shedder shedder = shedder();
    if (wanted.shedLoad() == TimeBounds.OFF) {
      shedder = null;
    } else if (shedder == null || shedder.longestWait != wanted.shedLoad()) {
      shedder = new Shedder(wanted.shedLoad(), engine.bound().queue().slackNanos(), pauses);
    }
    long longestWait = wanted.longestWait();
    bounds = longestWait == TimeBounds.OFF ? null : new WaitBounds(longestWait, shedder);
  }

  /** An overload may have ended with the last arrival, so this takes another look. */
  boolean isShedding(WaitForecast forecast) {
    Shedder shedder = shedder();
    if (shedder == null || !shedder.isOverloaded()) {
      return false;
    }
    shedder.look(forecast, queue.size());
    return shedder.isOverloaded();
  }

  @Override
  public Answer tryEnter(Job job) {
    WaitBounds bounds = this.bounds;
    return bounds == null || surelyAdmits(job, queue.accepted())
        ? Answer.ACCEPTED
        : judge(job, 0, bounds);
  }

  @Override
  public boolean wouldEnterWithout(int jobsAhead, Job job) {
    WaitBounds bounds = this.bounds;
    return bounds == null || judge(job, jobsAhead, bounds).isAccepted();
  }

  @Override
  public void refused(Job job) {
    limits.refused.increment();
    Shedder shedder = shedder();
    if (shedder != null) {
      shedder.refused(System.nanoTime(), job.priority());
    }
  }

  /** A job's stamp may be from just before the forecast. One that is offered again is far older. */
  @Override
  public boolean surelyAdmits(Job job, long accepted) {
    WaitBounds bounds = this.bounds;
    if (bounds == null) {
      return true;
    }
    Allowance allowance = recent;
    return allowance != null
        && allowance.bounds == bounds
        && Math.abs(job.stamp().earliest() - allowance.madeAt) < FORECAST_LIFE_NANOS
        && job.priority() >= 0
        && accepted < allowance.acceptedBelow;
  }

  private @Nullable Shedder shedder() {
    WaitBounds bounds = this.bounds;
    return bounds == null ? null : bounds.shedder();
  }

  private Answer judge(Job job, int jobsDropped, WaitBounds bounds) {
    if (engine.admission().expectsToStartThread()) {
      return Answer.ACCEPTED;
    }
    Allowance allowance = recent;
    if (allowance != null && isFresh(allowance, bounds)) {
      int ahead = ahead(job, jobsDropped);
      if (allowance.hasPlace(job, ahead) || isBehindEveryFreeWorker(ahead, allowance)) {
        return answer(job, ahead, allowance);
      }
    }
    Answer answer = judgeAfresh(job, jobsDropped, bounds, /* ofEveryWorker= */ false);
    return !answer.isAccepted() && queue.hasIdleConsumer()
        ? judgeAfresh(job, jobsDropped, bounds, /* ofEveryWorker= */ true)
        : answer;
  }

  private Answer judgeAfresh(Job job, int jobsDropped, WaitBounds bounds, boolean ofEveryWorker) {
    Allowance allowance = renew(bounds, ofEveryWorker);
    return answer(job, ahead(job, jobsDropped), allowance);
  }

  private static Answer answer(Job job, int ahead, Allowance allowance) {
    return allowance.hasPlace(job, ahead)
        ? Answer.ACCEPTED
        : allowance.bounds.refusal(job.priority(), ahead, allowance.forecast);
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

  private static boolean isFresh(Allowance allowance, WaitBounds bounds) {
    return allowance.bounds == bounds && System.nanoTime() - allowance.madeAt < FORECAST_LIFE_NANOS;
  }

  private Allowance renew(WaitBounds bounds, boolean ofEveryWorker) {
    Object watch = limits.ends().begin();
    int slots = engine.slots();
    WaitForecast forecast =
        ofEveryWorker ? forecaster.ofEveryWorker() : forecaster.ofEnoughWorkers();
    long accepted = queue.accepted();
    int queued = queue.size();
    WaitBounds.Places places = bounds.placesFor(forecast, queued);
    long acceptedBelow = accepted - queued + bounds.placesOf(0, places);
    Allowance allowance =
        new Allowance(forecast, watch, slots, forecast.madeAt, bounds, places, acceptedBelow);
    recent = allowance;
    return allowance;
  }

  /**
   * The queue is read after the workers. A worker that takes a task in between then counts as free
   * while that task is no longer counted, which errs towards accepting.
   */
  private int ahead(Job job, int jobsDropped) {
    return Math.max(0, queue.countAhead(job) - jobsDropped);
  }
}
