package dev.millrace.bench.workload.service;

import java.util.List;
import java.util.Locale;

/**
 * Arrivals with a deadline, through phases.
 *
 * @param threads how many every contender has
 * @param taskMillis the mean time of a task while the dependency is well
 * @param spread of the tasks' times, as {@link TaskSizes} takes it
 * @param deadlineMillis how long callers wait
 * @param seed chooses the arrivals and each task's time
 * @param phases the first also runs unscored beforehand, as a warm-up
 */
public record OverloadLoad(
    int threads, int taskMillis, double spread, int deadlineMillis, long seed, List<Phase> phases) {
  private static final List<Phase> USUAL_PHASES =
      List.of(
          new Phase("calm", 2, 0.6, 1),
          new Phase("mixed", 3, 1, 1, Shape.MIXED),
          new Phase("bursts", 3, 0.6, 1, Shape.BURSTS),
          new Phase("flood", 3, 3, 1),
          Phase.rest(0.6),
          // The longest, since it has the fewest answers to count.
          new Phase("slow", 5, 0.6, 5),
          new Phase("calm again", 3, 0.6, 1));

  /** The load of {@code service.overload}. */
  public static final OverloadLoad STANDARD =
      new OverloadLoad(16, 10, TaskSizes.USUAL_SPREAD, 250, 1, USUAL_PHASES);

  /** The same with another seed. */
  public static final OverloadLoad RESEEDED =
      new OverloadLoad(16, 10, TaskSizes.USUAL_SPREAD, 250, 2, USUAL_PHASES);

  /** Few threads, short tasks and a short deadline. */
  public static final OverloadLoad SMALL =
      new OverloadLoad(4, 3, TaskSizes.USUAL_SPREAD, 80, 3, USUAL_PHASES);

  /** Many threads, and long tasks that vary widely. */
  public static final OverloadLoad LARGE =
      new OverloadLoad(96, 30, TaskSizes.WIDE_SPREAD, 800, 4, USUAL_PHASES);

  /** Another order, a busier calm and other degrees of trouble. */
  public static final OverloadLoad REORDERED =
      new OverloadLoad(
          24,
          15,
          TaskSizes.USUAL_SPREAD,
          400,
          5,
          List.of(
              new Phase("calm", 2, 0.8, 1),
              new Phase("slow", 4, 0.8, 8),
              Phase.rest(0.8),
              new Phase("bursts", 3, 0.8, 1, Shape.BURSTS),
              new Phase("mixed", 3, 1.2, 1, Shape.MIXED),
              new Phase("flood", 4, 1.5, 1),
              new Phase("calm again", 3, 0.8, 1)));

  private static final double WARM_UP_SHARE = 0.5;

  /** How the requests of a phase arrive. */
  public enum Shape {
    /** As a Poisson process. */
    STEADY,
    /** In bursts with nothing between them, each of which can be served in time. */
    BURSTS,
    /** Quick tasks as a Poisson process, and once in each deadline a slow one for every thread. */
    MIXED,
    /**
     * As a Poisson process, unscored. Tasks that still wait when it ends take no time, so the next
     * phase inherits no backlog.
     */
    REST
  }

  /**
   * A stretch of steady conditions.
   *
   * @param name what happens in it
   * @param seconds how long it lasts
   * @param demand the arrivals, over what the threads can serve while the dependency is well
   * @param slowdown the factor on the time of each task that starts in it
   * @param shape how the arrivals are spread
   */
  public record Phase(String name, double seconds, double demand, double slowdown, Shape shape) {
    Phase(String name, double seconds, double demand, double slowdown) {
      this(name, seconds, demand, slowdown, Shape.STEADY);
    }

    /** It outlasts every load's deadline, so no task that it cuts short could have scored. */
    static Phase rest(double demand) {
      return new Phase("rest", 1, demand, 1, Shape.REST);
    }

    Phase scaled(double factor) {
      return new Phase(name, seconds * factor, demand, slowdown, shape);
    }
  }

  /** Returns this with each phase's length multiplied. */
  public OverloadLoad scaled(double factor) {
    return new OverloadLoad(
        threads,
        taskMillis,
        spread,
        deadlineMillis,
        seed,
        phases.stream().map(each -> each.scaled(factor)).toList());
  }

  /** Returns the tasks a second that the threads can serve while the dependency is well. */
  double capacity() {
    return threads * 1e3 / taskMillis;
  }

  double deadlineSeconds() {
    return deadlineMillis / 1e3;
  }

  double warmUpSeconds() {
    return phases.get(0).seconds * WARM_UP_SHARE;
  }

  double seconds() {
    return phases.stream().mapToDouble(Phase::seconds).sum();
  }

  /** Returns the phase at a time. The first reaches back, and the last reaches on. */
  Phase phaseAt(double second) {
    double end = 0;
    for (Phase phase : phases) {
      end += phase.seconds;
      if (second < end) {
        return phase;
      }
    }
    return phases.get(phases.size() - 1);
  }

  /** Returns whether a rest ends after the first of these times, and no later than the second. */
  boolean restEndsBetween(double from, double to) {
    double end = 0;
    for (Phase phase : phases) {
      end += phase.seconds;
      if (phase.shape == Shape.REST && from < end && end <= to) {
        return true;
      }
    }
    return false;
  }

  String describe() {
    return String.format(
        Locale.ROOT,
        "%d threads, tasks of %d ms on average, and a deadline of %d ms.",
        threads,
        taskMillis,
        deadlineMillis);
  }
}
