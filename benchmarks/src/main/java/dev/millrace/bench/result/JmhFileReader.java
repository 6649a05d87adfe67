package dev.millrace.bench.result;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads any project's JMH JSON: a row for each result. */
final class JmhFileReader {
  private JmhFileReader() {}

  static Results read(Path file) throws IOException {
    List<JmhResult> results = JmhResult.readAll(file);
    Map<Key, Integer> seen = new HashMap<>();
    List<Row> rows = new ArrayList<>();
    for (JmhResult result : results) {
      // Results that look alike may come from different runs, so they are not pooled.
      Key first = result.key(result.mode());
      Key key = first.withRepeat(seen.merge(first, 1, Integer::sum));
      String group = key.benchmark() + " (" + key.mode() + ")";
      Map<Metric, Sample> samples = samples(result);
      rows.add(
          new Row(
              key,
              group,
              member(key),
              samples,
              List.of(JudgedFigure.of("", Optional.ofNullable(samples.get(Metric.SCORE)))),
              percentiles(result),
              result.secondaryScores(),
              result.jmhScore(result.primaryMetric()),
              result.caveats()));
    }
    return new Results(
        file, Optional.empty(), Environment.of(results), rows, List.of(), List.of(), Set.of());
  }

  private static String member(Key key) {
    List<String> parts = new ArrayList<>();
    key.params().forEach((name, value) -> parts.add(name + "=" + value));
    if (key.threads() > 1) {
      parts.add(key.threads() + " threads");
    }
    if (key.batchSize() > 1) {
      parts.add("batches of " + key.batchSize());
    }
    if (key.repeat() > 1) {
      parts.add("repeat " + key.repeat());
    }
    return String.join(", ", parts);
  }

  private static Map<Metric, Sample> samples(JmhResult result) {
    Map<Metric, Sample> samples = new EnumMap<>(Metric.class);
    List<Double> scores = result.scores();
    if (!scores.isEmpty()) {
      samples.put(Metric.SCORE, Sample.ofScores(result.unit().unit(), scores));
    }
    result
        .secondary("gc.alloc.rate.norm")
        .map(
            bytes ->
                bytes.forkMeans().stream().map(each -> each / result.convertedBatchSize()).toList())
        .ifPresent(bytes -> samples.put(Metric.BYTES, Sample.ofCosts(Unit.BYTES, bytes)));
    return samples;
  }

  /** In other modes, JMH's percentiles are of iterations, and say nothing of single operations. */
  private static SortedMap<Double, Double> percentiles(JmhResult result) {
    SortedMap<Double, Double> nanos = new TreeMap<>();
    if (result.mode().equals("sample")) {
      double factor = result.unit().factor();
      result
          .primaryMetric()
          .scorePercentiles()
          .forEach((p, at) -> nanos.put(p, at.value() * factor));
      nanos.values().removeIf(value -> !Double.isFinite(value) || value <= 0);
    }
    return nanos;
  }
}
