package dev.millrace.adapt;

/**
 * The spread of run times over a longer while than {@link RunTimeAverage} looks at. Runs fade with
 * time, but an idle pool keeps its last few dozen. One thread at a time may use it.
 */
final class RunHistory {
  /** Fewer runs than this say nothing of the next. */
  private static final int FEWEST_RUNS = 16;

  private static final int KEPT_RUNS = 32;

  private double count;
  private double sum;
  private double sumOfSquares;
  private long lastEnd;

  /** Adds a run that ended at {@code end}. Earlier ones fade to about a third in {@code memory}. */
  void add(long run, long end, double memory) {
    double kept = memory / (memory + Math.max(0, end - lastEnd));
    kept = count <= KEPT_RUNS ? 1 : Math.max(kept, (KEPT_RUNS - 1) / count);
    lastEnd = end;
    count = kept * count + 1;
    sum = kept * sum + run;
    sumOfSquares = kept * sumOfSquares + (double) run * run;
  }

  /** Returns the mean less its standard error. That is about 0 if one outlier made the mean. */
  long leastMean() {
    if (count < FEWEST_RUNS) {
      return 0;
    }
    double mean = sum / count;
    double variance = Math.max(0, sumOfSquares / count - mean * mean);
    return (long) Math.max(0, mean - Math.sqrt(variance / count));
  }

  /**
   * Returns the mean length of the run that a worker is found in, where long runs count for more.
   * With too few runs, any length is to be expected.
   */
  double runInProgress() {
    return count < FEWEST_RUNS ? Double.POSITIVE_INFINITY : sumOfSquares / Math.max(1, sum);
  }
}
