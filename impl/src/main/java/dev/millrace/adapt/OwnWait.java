package dev.millrace.adapt;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.bound.Answer;
import dev.millrace.queue.KeyedStore;
import dev.millrace.queue.QueueView;
import dev.millrace.task.Deadline;
import dev.millrace.task.Job;
import dev.millrace.time.Pauses;
import dev.millrace.time.TimeFormat;
import org.jspecify.annotations.Nullable;

/** Judges the part of a job's wait that is its own: behind its key, and against its deadline. */
final class OwnWait {
  /** Stands for the number of jobs ahead of one that will get a new thread. */
  static final int NO_PLACE_NEEDED = -1;

  /** A deadline is clearly out of reach if the predicted wait is this many times the time left. */
  private static final int CLEARLY = 2;

  /** Of the last forecast: how many jobs can be ahead of one that has at least so long left. */
  private record Reach(WaitForecast forecast, long nanos, long places) {}

  private final QueueView<Runnable> queue;
  private final Pauses pauses;

  /** Any submitter may replace it. */
  private volatile @Nullable Reach reach;

  OwnWait(QueueView<Runnable> queue, Pauses pauses) {
    this.queue = queue;
    this.pauses = pauses;
  }

  /**
   * Returns how long a job would wait for the others of its key. The pool's usual run says nothing
   * of a key that is slow or stuck, so each turn is taken to last as long as the present one has.
   * That is a guess, which therefore counts for no more than the key's oldest job has really
   * waited.
   */
  long behindKey(Job job, WaitForecast forecast) {
    long now = forecast.madeAt;
    KeyedStore.Backlog<Runnable> backlog = queue.backlogOf(job, now);
    if (backlog == null || backlog.turns() == 0) {
      return 0;
    }
    long measured = ((Job) backlog.oldest()).stamp().ageAt(now);
    long presentTurn = pauses.without(Math.min(measured, backlog.firstFor()), now);
    double slow =
        Math.min((double) pauses.without(measured, now), (double) backlog.turns() * presentTurn);
    return (long) Math.max(slow, (double) backlog.turns() * forecast.queuedRun());
  }

  /** Refuses a job that clearly cannot start in time, behind so many others. */
  Answer judgeDeadline(Job job, long behindKey, int ahead, WaitForecast forecast) {
    Deadline deadline = requireNonNull(job.deadline());
    long left = Math.max(1, deadline.nanos() - Math.max(0, job.stamp().ageAt(forecast.madeAt)));
    long limit = Math.min(left, Long.MAX_VALUE / CLEARLY) * CLEARLY;
    if (behindKey <= limit && hasPlace(ahead, limit, forecast)) {
      return Answer.ACCEPTED;
    }
    return Answer.refused(
        Answer.Cause.DEADLINE,
        () ->
            ("the task would wait about "
                    + TimeFormat.of(Math.max(behindKey, forecast.waitBehind(ahead))))
                + (", and its deadline is in " + TimeFormat.of(left)));
  }

  /** The places visit every worker, so most jobs make do with those of a shorter time. */
  private boolean hasPlace(int ahead, long nanos, WaitForecast forecast) {
    Reach known = reach;
    if (known == null || known.forecast != forecast || known.nanos > nanos) {
      long shorter = Long.highestOneBit(nanos);
      known = new Reach(forecast, shorter, forecast.placesWithin(shorter));
      reach = known;
    }
    return ahead < known.places || ahead < forecast.placesWithin(nanos);
  }
}
