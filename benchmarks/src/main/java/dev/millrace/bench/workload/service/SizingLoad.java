package dev.millrace.bench.workload.service;

import static dev.millrace.bench.workload.service.WorkKind.computes;
import static dev.millrace.bench.workload.service.WorkKind.connections;
import static dev.millrace.bench.workload.service.WorkKind.thrashes;
import static dev.millrace.bench.workload.service.WorkKind.waits;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Kinds of work that a saturated pool meets in turn.
 *
 * @param maxThreads the most that any contender may have
 * @param spread of the tasks' times, as {@link TaskSizes} takes it
 * @param seed chooses each task's time
 * @param kinds one for each phase
 */
public record SizingLoad(int maxThreads, double spread, long seed, List<WorkKind> kinds) {
  /** The load of {@code service.sizing}. */
  public static final SizingLoad STANDARD =
      new SizingLoad(
          256,
          TaskSizes.USUAL_SPREAD,
          1,
          List.of(waits(25), thrashes(5, 24), computes(0.5), connections(4, 10)));

  /** The same with another seed. */
  public static final SizingLoad RESEEDED =
      new SizingLoad(STANDARD.maxThreads, STANDARD.spread, 2, STANDARD.kinds);

  /** Short tasks and low limits. */
  public static final SizingLoad SMALL =
      new SizingLoad(
          64,
          TaskSizes.USUAL_SPREAD,
          3,
          List.of(waits(6), thrashes(2, 7), computes(0.1), connections(1, 3)));

  /** Long tasks that vary widely, and high limits. */
  public static final SizingLoad LARGE =
      new SizingLoad(
          400,
          TaskSizes.WIDE_SPREAD,
          4,
          List.of(waits(60), thrashes(20, 90), computes(3), connections(15, 50)));

  /** Another order, and other limits. */
  public static final SizingLoad REORDERED =
      new SizingLoad(
          256,
          TaskSizes.USUAL_SPREAD,
          5,
          List.of(computes(1), waits(30), connections(8, 20), thrashes(10, 40)));

  TaskSizes sizes() {
    return new TaskSizes(new SplittableRandom(seed), spread);
  }

  String describe() {
    return kinds.stream()
        .map(WorkKind::describe)
        .collect(Collectors.joining(", then ", "Up to " + maxThreads + " threads. Tasks ", "."));
  }
}
