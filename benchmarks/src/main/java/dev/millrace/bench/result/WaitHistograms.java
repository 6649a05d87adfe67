package dev.millrace.bench.result;

import dev.millrace.bench.run.JsonFiles;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;

/** The histograms of one contender's forks. They are merged, since percentiles do not average. */
final class WaitHistograms {
  private static final List<Double> PERCENTILES =
      List.of(0.0, 10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 97.5, 99.0, 99.5, 99.75, 99.9);

  private final List<Histogram> forks = new ArrayList<>();
  private final Histogram merged = new Histogram(3);

  void add(Path log) throws IOException {
    JsonFiles.requireReadable(log);
    try (HistogramLogReader reader = new HistogramLogReader(log.toFile())) {
      if (reader.nextIntervalHistogram() instanceof Histogram fork && fork.getTotalCount() > 0) {
        forks.add(fork);
        merged.add(fork);
        return;
      }
    } catch (RuntimeException damaged) {
      // The library has no exception of its own for bad input.
    }
    throw new BadFileException(log, "not a histogram of waits: it is empty, cut off or damaged");
  }

  /** Returns a percentile of all waits together, and of each fork's for the intervals. */
  Sample at(double percentile) {
    return new Sample(
        Unit.NANOS,
        nanos(merged, percentile),
        forks.stream().map(fork -> nanos(fork, percentile)).toList());
  }

  SortedMap<Double, Double> curve() {
    SortedMap<Double, Double> curve = new TreeMap<>();
    PERCENTILES.forEach(percentile -> curve.put(percentile, nanos(merged, percentile)));
    return curve;
  }

  /** A coarse clock can measure no wait at all, which has no logarithm. */
  private static double nanos(Histogram histogram, double percentile) {
    return (double) Math.max(1, histogram.getValueAtPercentile(percentile));
  }
}
