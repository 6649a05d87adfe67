package dev.millrace.bench.workload.service;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Poisson arrivals with a deadline, through phases.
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
          new Phase("flood", 3, 3, 1),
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
              new Phase("flood", 4, 1.5, 1),
              new Phase("calm again", 3, 0.8, 1)));

  private static final double WARM_UP_SHARE = 0.5;

  /**
   * A stretch of steady conditions.
   *
   * @param name what happens in it
   * @param seconds how long it lasts
   * @param demand the arrivals, over what the threads can serve while the dependency is well
   * @param slowdown the factor on the time of each task that starts in it
   */
  public record Phase(String name, double seconds, double demand, double slowdown) {}

  /** Returns this with each phase's length multiplied. */
  public OverloadLoad scaled(double factor) {
    return new OverloadLoad(
        threads,
        taskMillis,
        spread,
        deadlineMillis,
        seed,
        phases.stream()
            .map(each -> new Phase(each.name, each.seconds * factor, each.demand, each.slowdown))
            .toList());
  }

  /** Returns the tasks a second that the threads can serve while the dependency is well. */
  double capacity() {
    return threads * 1e3 / taskMillis;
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

  /** Returns the same requests each time. Those of the warm-up arrive before second 0. */
  List<Request> requests() {
    SplittableRandom random = new SplittableRandom(seed);
    TaskSizes sizes = new TaskSizes(random.split(), spread);
    List<Request> requests = new ArrayList<>();
    double end = seconds();
    for (double second = -warmUpSeconds(); second < end; ) {
      requests.add(new Request(second, sizes.next() * taskMillis / 1e3));
      second += random.nextExponential() / (capacity() * phaseAt(second).demand);
    }
    return requests;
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
