package dev.millrace.bench.workload;

import dev.millrace.toolkit.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * The sizes with which a case runs.
 *
 * @param workers the pool's threads
 * @param submitters JMH's threads
 * @param taskNanos how long a task takes
 * @param burst the operations in one call of the benchmark
 */
public record Shape(int workers, int submitters, long taskNanos, int burst) {
  // JMH has options of its own for the submitters and the burst.
  private static final String WORKERS_PROPERTY = "millrace.bench.workers";
  private static final String TASK_PROPERTY = "millrace.bench.taskNanos";

  private static final int LEAST_WIDE = 64;
  private static final int WIDE_PER_CORE = 8;

  /** Half of the bound, which leaves room for the tasks that mark the ends of the bursts. */
  private static final int MOST_QUEUED = StandardSpec.BOUND / 2;

  /** Bursts are cut to this, so that a turn holds a few. Waking the workers is about 1% of it. */
  private static final double BURST_NANOS = 8e6;

  /** With fewer for each thread, the last task would decide a burst's time. */
  private static final int LEAST_PER_THREAD = 4;

  /** A shot's tasks may take twice the time of their arrivals. */
  private static final double LONGEST_SHOT_NANOS = 2e9 / Paced.SHOTS_PER_SECOND;

  /** Returns the shape in which a fork runs. */
  static Shape of(BenchmarkParams benchmark) {
    Case declared = Cases.declarationOf(benchmark);
    return new Shape(
        Integer.getInteger(WORKERS_PROPERTY, workersOf(declared, StandardSpec.CORES)),
        benchmark.getThreads(),
        Long.getLong(TASK_PROPERTY, declared.taskNanos()),
        benchmark.getOpsPerInvocation());
  }

  /** Returns a case's own shape on so many cores, given what JMH's annotations say. */
  static Shape of(Case declared, int threads, int burst, int cores) {
    int submitters = Math.max(threads, declared.submittersPerCore() * cores);
    Shape shape = new Shape(workersOf(declared, cores), submitters, declared.taskNanos(), burst);
    return shape.with(Map.of(), declared.tasks(), cores);
  }

  private static int workersOf(Case declared, int cores) {
    return declared.wide() ? Math.max(LEAST_WIDE, WIDE_PER_CORE * cores) : cores;
  }

  /** Returns whether a wide case has more workers here than it has on a small machine. */
  static boolean widens(int cores) {
    return WIDE_PER_CORE * cores > LEAST_WIDE;
  }

  /** Returns the JVM's flags that give a fork this shape, in place of its case's own. */
  public List<String> jvmFlags() {
    return List.of("-D" + WORKERS_PROPERTY + "=" + workers, "-D" + TASK_PROPERTY + "=" + taskNanos);
  }

  long get(Quantity quantity) {
    return switch (quantity) {
      case WORKERS -> workers;
      case SUBMITTERS -> submitters;
      case TASK -> taskNanos;
    };
  }

  /**
   * Returns this with other values. Its bursts fit the bound together, and last no longer than this
   * one's, or than a turn needs. They are cut by halves, so that a tree stays whole.
   */
  Shape with(Map<Quantity, Long> values, Tasks tasks, int cores) {
    int newWorkers = Math.toIntExact(values.getOrDefault(Quantity.WORKERS, (long) workers));
    Shape shape =
        new Shape(
            newWorkers,
            Math.toIntExact(values.getOrDefault(Quantity.SUBMITTERS, (long) submitters)),
            values.getOrDefault(Quantity.TASK, taskNanos),
            tasks == Tasks.SLEEP ? LEAST_PER_THREAD * newWorkers : burst);
    if (tasks == Tasks.OWN || tasks == Tasks.PACED) {
      return shape;
    }
    double longest = Math.max(BURST_NANOS, nanos(total(), tasks, cores));
    while (shape.burst > 1
        && (shape.total() > Math.max(MOST_QUEUED, burst)
            || shape.outlasts(longest, tasks, cores))) {
      shape = new Shape(shape.workers, shape.submitters, shape.taskNanos, shape.burst / 2);
    }
    return shape;
  }

  /** Returns why a fork of this shape would fail, or measure something else, if it would. */
  Optional<String> obstacle(Tasks tasks, int cores) {
    long longestShot = Math.max(burst, Paced.WARM_UP_RATE / Paced.SHOTS_PER_SECOND);
    if (tasks == Tasks.PACED && nanos(longestShot, tasks, cores) > LONGEST_SHOT_NANOS) {
      return Optional.of(
          "would get tasks far faster than its workers can run them; choose shorter tasks, or more workers");
    }
    if (tasks == Tasks.HELD && submitters > cores) {
      return Optional.of(
          "has more submitters than the "
              + Text.count(cores, "core")
              + ", and their short batches would not overlap; sweep throughput for that");
    }
    if (tasks == Tasks.OWN && submitters > 1 && total() + submitters > StandardSpec.BOUND) {
      return Optional.of(
          "could queue more tasks than the bound of 65,536; choose fewer submitters, or fewer operations");
    }
    return Optional.empty();
  }

  private boolean outlasts(double nanos, Tasks tasks, int cores) {
    return nanos(total(), tasks, cores) > nanos
        && total() >= 2L * LEAST_PER_THREAD * atOnce(tasks, cores);
  }

  private long total() {
    return (long) burst * submitters;
  }

  private double nanos(long count, Tasks tasks, int cores) {
    return (double) count * taskNanos / atOnce(tasks, cores);
  }

  private int atOnce(Tasks tasks, int cores) {
    return switch (tasks) {
      case SLEEP -> workers;
      case CHAIN -> Math.min(submitters, Math.min(workers, cores));
      default -> Math.min(workers, cores);
    };
  }
}
