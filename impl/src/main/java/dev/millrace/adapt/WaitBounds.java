package dev.millrace.adapt;

import dev.millrace.engine.bound.Answer;
import dev.millrace.time.TimeFormat;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What {@code shedLoad} and {@code rejectIfWaitExceeds} make of a forecast. It has no clock and no
 * pool, so that tests can simulate both.
 *
 * @param longestWait the shorter of the two
 * @param shedder null unless {@code shedLoad} is on
 */
record WaitBounds(long longestWait, @Nullable Shedder shedder) {
  /** How many tasks may be ahead of a new one: at most times, and if its priority is being shed. */
  record Places(long inBurst, long inOverload) {}

  /** Takes a new forecast, and the length of the queue just after it. */
  Places placesFor(WaitForecast forecast, int queued) {
    long places = forecast.placesWithin(longestWait);
    if (shedder == null) {
      return new Places(places, places);
    }
    shedder.look(forecast, queued);
    return new Places(places, Math.min(places, shedder.shortPlaces(forecast)));
  }

  /** Returns the number of tasks ahead from which one of this priority is refused. */
  long placesOf(int priority, Places places) {
    return sheds(priority) ? places.inOverload : places.inBurst;
  }

  /** Says why a task has no place. */
  Answer refusal(int priority, int ahead, WaitForecast forecast) {
    if (shedder != null && sheds(priority)) {

      return Answer.shed(
          () ->
              "it is overloaded, since its queue did not drain within its shedLoad of "
                  + TimeFormat.of(shedder.longestWait),
          () -> retryAfter(forecast, ahead, shedder.longestWait));
    }
    if (shedder != null && shedder.longestWait == longestWait) {
      return Answer.shed(
          () -> tooLong(forecast, ahead, "shedLoad"), () -> retryAfter(forecast, ahead, 1));
    }
    return Answer.refused(() -> tooLong(forecast, ahead, "rejectIfWaitExceeds"));
  }

  private boolean sheds(int priority) {
    return shedder != null && shedder.sheds(priority);
  }

  private String tooLong(WaitForecast forecast, int ahead, String option) {
    return ("the task would wait about " + TimeFormat.of(forecast.waitBehind(ahead)))
        + (", and " + option + " is " + TimeFormat.of(longestWait));
  }

  /** A caller who comes back once the tasks ahead have started finds the whole queue free. */
  private static Duration retryAfter(WaitForecast forecast, int ahead, long least) {
    return Duration.ofNanos(Math.max(least, forecast.waitBehind(ahead)));
  }
}
