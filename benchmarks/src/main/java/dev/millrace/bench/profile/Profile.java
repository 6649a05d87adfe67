package dev.millrace.bench.profile;

import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Where one contender's time went on one case.
 *
 * @param name what tells it from the profile beside it
 * @param samples how often each method was itself running, by name
 * @param sampleNanos the time that one sample stands for
 * @param operations how many operations were sampled
 * @param elapsedNanos the time that one operation took, unless the case itself fixes that
 * @param cpuNanos CPU time for one operation
 * @param bytes heap allocation for one operation
 * @param switches context switches for one operation, where the operating system counts them
 * @param flameGraph the page that shows every stack
 * @param recording the samples, for other tools
 */
public record Profile(
    String name,
    Map<String, Long> samples,
    double sampleNanos,
    double operations,
    OptionalDouble elapsedNanos,
    double cpuNanos,
    double bytes,
    OptionalDouble switches,
    Path flameGraph,
    Path recording) {

  /** Returns the samples of all methods. */
  public long totalSamples() {
    return samples.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Returns the time that so many samples stand for, in one operation. */
  public double nanosPerOperation(long count) {
    return (double) count * sampleNanos / operations;
  }
}
