package dev.millrace.bench.workload.service;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one fork of a service case measured. Run folders hold this as JSON, so fields may be added,
 * as optional ones, but never renamed or removed.
 *
 * @param load the load, in a sentence
 * @param tasks how many tasks the fork sent
 * @param phases in the order in which they ran
 * @param points the course over time; empty for a fixed size, which is level within a phase
 */
public record Timeline(String load, long tasks, List<Phase> phases, List<Point> points) {
  /** Checks the phases, since they are read from users' folders. */
  public Timeline {
    if (phases.isEmpty()) {
      throw new IllegalArgumentException("it has no phases");
    }
  }

  /**
   * The scored part of one phase.
   *
   * @param name what the load does then
   * @param seconds how long the load gives the whole phase
   * @param perSecond the answers in time, or where there is no deadline the tasks that ended
   * @param possiblePerSecond what the threads could have answered; 0 where there is no deadline
   * @param threads the mean number of threads
   * @param trials the sizes that were tried, if this is the search for the best fixed size
   * @param restSeconds the unscored time between the phase before and this one
   * @param outcomes what its callers saw; null where there is no deadline, and in older timelines
   */
  public record Phase(
      String name,
      double seconds,
      double perSecond,
      double possiblePerSecond,
      double threads,
      List<Trial> trials,
      @JsonSetter(nulls = Nulls.AS_EMPTY) double restSeconds,
      @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL)
          @Nullable Outcomes outcomes) {
    /** Checks the figures, since they are read from users' folders. */
    public Phase {
      requireFigures(seconds, perSecond, possiblePerSecond, threads, restSeconds);
      if (seconds == 0) {
        throw new IllegalArgumentException("a phase takes no time");
      }
    }

    /** Makes a phase that has only its rates. */
    public Phase(
        String name,
        double seconds,
        double perSecond,
        double possiblePerSecond,
        double threads,
        List<Trial> trials) {
      this(name, seconds, perSecond, possiblePerSecond, threads, trials, 0, null);
    }
  }

  /**
   * A short stretch of time.
   *
   * @param second its middle, from the start of the first phase
   * @param perSecond as in a phase
   * @param threads as in a phase
   * @param waitMillis the median wait of the tasks that started in it, late ones included; null if
   *     none did, where there is no deadline, and in older timelines
   */
  public record Point(
      double second,
      double perSecond,
      double threads,
      @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL)
          @Nullable Double waitMillis) {
    /** Checks the figures, since they are read from users' folders. */
    public Point {
      requireFigures(second, perSecond, threads, waitMillis == null ? 0 : waitMillis);
    }

    /** Makes a point that has no wait. */
    public Point(double second, double perSecond, double threads) {
      this(second, perSecond, threads, null);
    }
  }

  /**
   * What one fixed size gave.
   *
   * @param threads the size
   * @param perSecond the tasks that ended
   */
  public record Trial(int threads, double perSecond) {}

  private static void requireFigures(double... figures) {
    for (double figure : figures) {
      if (!Double.isFinite(figure) || figure < 0) {
        throw new IllegalArgumentException(figure + " is no time, rate or number of threads");
      }
    }
  }
}
