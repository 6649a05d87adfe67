package dev.millrace.adapt;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.QueueLimit;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.queue.Key;
import dev.millrace.queue.QueueView;
import dev.millrace.task.BoundedJob;
import dev.millrace.task.Deadline;
import dev.millrace.task.Job;
import dev.millrace.time.Pauses;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job out of the queue if the {@link WaitBounds} have no place for it, or its {@link
 * OwnWait} is too long. A forecast visits the workers, so it is kept for a moment. From it follows
 * how many more jobs the queue may take, so most submits read neither the clock nor the queue's
 * head.
 *
 * <p>That allowance holds for one set of bounds and for a millisecond, and it only admits: a
 * refusal looks at the queue. An old forecast may count as free a worker that has just taken a
 * task. It refuses a job only if no worker that has since become free could take it, because too
 * many jobs are ahead or because no task has ended. So the refusals of a hung pool visit no worker.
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
  private final OwnWait ownWait;
  private final DeadlineSweep deadlines;

  /** Written under the lock of {@code Resizer}. */
  private volatile WaitBounds bounds = WaitBounds.NONE;

  /** Any submitter may replace it. */
  private volatile @Nullable Allowance recent;

  WaitLimit(
      Engine engine,
      TimeLimits limits,
      Forecaster forecaster,
      Pauses pauses,
      DeadlineSweep deadlines) {
    this.deadlines = deadlines;
    this.ownWait = new OwnWait(engine.queue(), pauses);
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
    bounds = longestWait == TimeBounds.OFF ? WaitBounds.NONE : new WaitBounds(longestWait, shedder);
  }

  /** An overload may have ended with the last arrival, so this takes another look. */
  boolean isShedding(WaitForecast forecast) {
    Shedder shedder = shedder();
    if (shedder == null || !shedder.isOverloaded()) {
      return false;
    }
    shedder.look(forecast, queue.runnable());
    return shedder.isOverloaded();
  }

  @Override
  public Answer tryEnter(Job job) {
    WaitBounds bounds = this.bounds;
    return isFree(job, bounds) || surelyAdmits(job, queue.accepted())
        ? Answer.ACCEPTED
        : judge(job, 0, bounds);
  }

  @Override
  public boolean wouldEnterWithout(int jobsAhead, Job job) {
    WaitBounds bounds = this.bounds;
    return isFree(job, bounds)
        || (!job.isOutOfTime() && judge(job, jobsAhead, bounds).isAccepted());
  }

  private static boolean isFree(Job job, WaitBounds bounds) {
    return bounds == WaitBounds.NONE && job.deadline() == null;
  }

  @Override
  public void acceptedWithDeadline(Job job) {
    Deadline deadline = requireNonNull(job.deadline());
    deadlines.watch(job, deadline);
    long slack = engine.bound().queue().slackNanos();
    if (slack > 0 && deadline.nanos() - job.stamp().ageAt(System.nanoTime()) <= 2 * slack) {
      engine.bound().queue().hurry(); // A nap can last twice the slack.
    }
  }

  @Override
  public void leave(Job job) {
    Deadline deadline = job.deadline();
    if (deadline != null) {
      deadline.setPlace(null);
    }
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
    if (job instanceof BoundedJob && (job.key() != null || job.deadline() != null)) {
      return isFree(job, bounds);
    }
    if (bounds == WaitBounds.NONE) {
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
    return bounds.shedder();
  }

  private Answer judge(Job job, int jobsDropped, WaitBounds bounds) {
    if (engine.bound().capacity() == 0 || (job.key() == null && getsNewThread())) {
      return Answer.ACCEPTED;
    }
    Allowance allowance = recent;
    if (allowance != null && isFresh(allowance, bounds)) {
      int ahead = ahead(job, jobsDropped);
      Answer answer = answer(job, ahead, allowance);
      if (answer.isAccepted()
          || answer.cause() == Answer.Cause.KEY
          || isBehindEveryFreeWorker(ahead, allowance)) {
        return answer;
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

  private boolean getsNewThread() {
    return engine.admission().expectsToStartThread();
  }

  private Answer answer(Job job, int ahead, Allowance allowance) {
    WaitForecast forecast = allowance.forecast;
    Key key = job.key();
    long behindKey = key == null ? 0 : ownWait.behindKey(job, forecast);
    if (key != null && behindKey > allowance.bounds.longestWait()) {
      return allowance.bounds.refusalBehindKey(key, behindKey);
    }
    boolean needsNoPlace = key != null && getsNewThread();
    if (!needsNoPlace && !allowance.hasPlace(job, ahead)) {
      return allowance.bounds.refusal(job.priority(), ahead, forecast);
    }
    return job.deadline() == null
        ? Answer.ACCEPTED
        : ownWait.judgeDeadline(
            job, behindKey, needsNoPlace ? OwnWait.NO_PLACE_NEEDED : ahead, forecast);
  }

  /** Whether the workers that have become free since the forecast are needed for other jobs. */
  private boolean isBehindEveryFreeWorker(int ahead, Allowance allowance) {
    int slots = engine.slots();
    if (slots > allowance.slots) {
      return false; // The forecast knows nothing of the new workers.
    }
    return ahead >= slots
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
    int queued = queue.runnable();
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
