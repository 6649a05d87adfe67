package dev.millrace.adapt;

import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.queue.Key;
import dev.millrace.task.Labels;
import dev.millrace.time.TimeFormat;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code shedLoad} and {@code rejectIfWaitExceeds} make of a forecast. It has no clock and no
 * pool, so that tests can simulate both.
 *
 * @param longestWait the shorter of the two
 * @param shedder null unless {@code shedLoad} is on
 */
record WaitBounds(long longestWait, @Nullable Shedder shedder) {
  static final WaitBounds NONE = new WaitBounds(TimeBounds.OFF, null);

  /**
   * How many tasks may be ahead of a new one.
   *
   * @param inBurst unless its priority is being shed
   * @param inOverload if it has the highest priority that is
   * @param lessUrgent if it has a lower one. In the queue it would only be overtaken
   */
  record Places(long inBurst, long inOverload, long lessUrgent) {}

  /** Takes a new forecast, and the length of the queue just after it. */
  Places placesFor(WaitForecast forecast, int queued) {
    long places = forecast.placesWithin(longestWait);
    if (shedder == null) {
      return new Places(places, places, places);
    }
    shedder.look(forecast, queued);
    long shortPlaces = Math.min(places, shedder.shortPlaces(forecast));
    // A task that may overtake others would keep them waiting for as long as the overload lasts.
    boolean starving = queued >= shortPlaces && forecast.oldestWait() > shedder.longestWait;
    return new Places(
        places, starving ? forecast.freeWorkers() : shortPlaces, forecast.freeWorkers());
  }

  /** Returns the number of tasks ahead from which one of this priority is refused. */
  long placesOf(int priority, Places places) {
    long level = shedder == null ? ShedLevel.NONE : shedder.level();
    if (priority > level) {
      return places.inBurst;
    }
    return priority == level ? places.inOverload : places.lessUrgent;
  }

  /** Says why a task has no place. */
  Answer refusal(int priority, int ahead, WaitForecast forecast) {
    if (shedder != null && priority <= shedder.level()) {

      return Answer.shed(
          Answer.Cause.POOL,
          () ->
              "it is overloaded, since its queue did not drain within its shedLoad of "
                  + TimeFormat.of(shedder.longestWait),
          () -> retryAfter(forecast.waitBehind(ahead), shedder.longestWait));
    }
    return tooLong(Answer.Cause.POOL, () -> forecast.waitBehind(ahead), null);
  }

  /** Says that a task would wait too long for the others of its key. */
  Answer refusalBehindKey(Key key, long wait) {
    return tooLong(Answer.Cause.KEY, () -> wait, key);
  }

  /** The refusal is by whichever of the two bounds is the shorter. */
  private Answer tooLong(Answer.Cause cause, LongSupplier wait, @Nullable Key key) {
    boolean shed = shedder != null && shedder.longestWait == longestWait;
    String option = shed ? "shedLoad" : "rejectIfWaitExceeds";
    Supplier<String> reason =
        () ->
            ("the task would wait about " + TimeFormat.of(wait.getAsLong()))
                + (key == null ? "" : " for the key " + Labels.ofKey(key))
                + (", and " + option + " is " + TimeFormat.of(longestWait));
    return shed
        ? Answer.shed(cause, reason, () -> retryAfter(wait.getAsLong(), 1))
        : Answer.refused(cause, reason);
  }

  /** A caller who comes back once the tasks ahead have started finds the whole queue free. */
  private static Duration retryAfter(long wait, long least) {
    return Duration.ofNanos(Math.max(least, wait));
  }
}
