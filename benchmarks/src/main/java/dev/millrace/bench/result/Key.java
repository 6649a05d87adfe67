package dev.millrace.bench.result;

import java.util.Map;

/**
 * What makes rows of two inputs the same measurement.
 *
 * @param benchmark the qualified name of the JMH benchmark
 * @param mode JMH's mode, or {@link #WAIT} or {@link #COST} where JMH's score is not the result
 * @param threads how many threads called the benchmark
 * @param batchSize how many calls JMH timed as one, where no score for one call can be worked out
 * @param params its parameters, in order of name
 * @param repeat 1, unless the input has the same measurement more than once
 * @param revision how often the operation of a run's case has changed
 */
public record Key(
    String benchmark,
    String mode,
    int threads,
    int batchSize,
    Map<String, String> params,
    int repeat,
    int revision) {
  /** The mode of a case that is scored by how long its tasks waited. */
  static final String WAIT = "wait";

  /** The mode of a case that has costs and no score. */
  static final String COST = "cost";

  /**
   * The mode of a run's row that has no result file, from which the mode could be read. Such a row
   * has a fault.
   */
  static final String UNKNOWN = "unknown";

  Key withRepeat(int repeat) {
    return new Key(benchmark, mode, threads, batchSize, params, repeat, revision);
  }

  Key withRevision(int revision) {
    return new Key(benchmark, mode, threads, batchSize, params, repeat, revision);
  }

  /** Returns the key of another benchmark, or other parameters, measured in the same way. */
  public Key with(String benchmark, Map<String, String> params) {
    return new Key(benchmark, mode, threads, batchSize, params, repeat, revision);
  }
}
