package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Measures throughput at one size: the tasks that succeed. Only time during which tasks waited is
 * added.
 *
 * <p>It counts in <i>turns</i>, of one task for each thread that is not hung. The first turn is
 * left out, since its tasks began under another size. And it is read only at the end of a turn,
 * since tasks of equal length end in waves, which a window of any other length would count
 * unevenly.
 */
final class ThroughputWindow {
  /** A machine's speed wanders by about this share, from one such period to the next. */
  private static final double NOISE = 0.05;

  private static final long NOISE_NANOS = MILLISECONDS.toNanos(100);

  private static final int TASKS_PER_RARE_SUCCESS = 10;

  final int size;
  private boolean skipping;
  private long tasksInTurn;
  private long tasks;
  private long failures;
  private long nanos;
  private long lastStepNanos;
  private long totalNanos;
  private long turnNanos;

  ThroughputWindow(int size, boolean sizeIsNew) {
    this.size = size;
    this.skipping = sizeIsNew;
  }

  /**
   * Adds the time between two samples, and returns whether a turn ended in it.
   *
   * @param inEffect false while surplus threads have yet to leave
   */
  boolean add(long elapsed, long ended, long failed, int hung, boolean inEffect) {
    totalNanos += elapsed;
    turnNanos += elapsed;
    if (!inEffect) {
      return false;
    }
    int turn = Math.max(1, size - hung);
    tasksInTurn += ended;
    boolean turnEnded = tasksInTurn >= turn;
    tasksInTurn = skipping && turnEnded ? 0 : tasksInTurn % turn;
    if (skipping) {
      skipping = !turnEnded;
      return false;
    }
    tasks += ended;
    failures += failed;
    nanos += elapsed;
    lastStepNanos = elapsed;
    turnNanos = turnEnded ? 0 : turnNanos;
    return turnEnded;
  }

  long ended() {
    return tasks;
  }

  /** A failure is counted a moment before its task ends, so the two counts can be out of step. */
  long succeeded() {
    return Math.max(0, tasks - failures);
  }

  /** Whether so few tasks succeed that the rest cannot be bad luck. */
  boolean isFailing() {
    return TASKS_PER_RARE_SUCCESS * (succeeded() + 1) <= tasks;
  }

  long nanos() {
    return nanos;
  }

  /** Returns the time at this size, including the first turn. */
  long totalNanos() {
    return totalNanos;
  }

  /** Returns the time since a turn was last counted. */
  long turnNanos() {
    return turnNanos;
  }

  double tasksPerSecond() {
    return succeeded() * 1e9 / nanos;
  }

  /** Returns the logarithm of the ratio of this throughput to another. */
  double gainOver(ThroughputWindow other) {
    return Math.log(tasksPerSecond() / other.tasksPerSecond());
  }

  /** Returns the standard error of {@link #gainOver}. */
  double errorAgainst(ThroughputWindow other) {
    return Math.sqrt(variance() + other.variance());
  }

  /**
   * Tasks are taken to end at random. A wave that ends between two samples adds an error of up to
   * one step or one turn, which is spread evenly.
   */
  private double variance() {
    double rounding = Math.min((double) lastStepNanos / nanos, (double) size / tasks);
    return 1.0 / succeeded() + rounding * rounding / 12 + NOISE * NOISE * NOISE_NANOS / nanos;
  }
}
