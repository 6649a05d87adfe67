package dev.millrace.bench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.bench.run.BadFileException;
import dev.millrace.bench.run.JsonFiles;
import dev.millrace.bench.run.LocalPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One result in JMH's JSON. Old versions leave out the fields that are marked. */
record JmhResult(
    String benchmark,
    String mode,
    JmhMetric primaryMetric,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int threads,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> params,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, JmhMetric> secondaryMetrics,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String jdkVersion,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String vmName,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String vmVersion,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> jvmArgs) {
  private static final String WHAT = "JMH's JSON";

  JmhResult {
    if ((JmhUnit.parse(primaryMetric.scoreUnit()).unit() == Unit.PER_SECOND)
        != mode.equals("thrpt")) {
      throw new IllegalArgumentException(
          "mode '" + mode + "' cannot have the unit '" + primaryMetric.scoreUnit() + "'");
    }
  }

  /** Reads a file's results, of which there is at least one. */
  static List<JmhResult> readAll(Path file) throws IOException {
    List<JmhResult> results = JsonFiles.read(file, WHAT, json -> readArray(json, file));
    if (results.isEmpty()) {
      throw new BadFileException(file, "it holds no results; did every benchmark fail?");
    }
    return results;
  }

  Key key(String scoredAs) {
    return new Key(benchmark, scoredAs, threads, new TreeMap<>(params), 1);
  }

  JmhUnit unit() {
    return JmhUnit.parse(primaryMetric.scoreUnit());
  }

  /** Returns each fork's mean, converted, but for those that are not positive numbers. */
  List<Double> scores() {
    double factor = unit().factor();
    return primaryMetric.forkMeans().stream()
        .map(mean -> mean * factor)
        .filter(score -> Double.isFinite(score) && score > 0)
        .toList();
  }

  /** Returns a secondary metric. Before 1.37, JMH put a dot before those of its profilers. */
  Optional<JmhMetric> secondary(String name) {
    return Optional.ofNullable(secondaryMetrics.get(name))
        .or(() -> Optional.ofNullable(secondaryMetrics.get("\u00b7" + name)))
        .filter(metric -> metric.forkMeans().stream().allMatch(Double::isFinite));
  }

  String runtime() {
    return (vmName.isEmpty() ? jdkVersion : vmName + " " + vmVersion).strip();
  }

  /** Returns the JVM's flags, without the paths, since a report gets published. */
  String flags() {
    return String.join(" ", jvmArgs.stream().map(LocalPaths::cut).toList());
  }

  private static List<JmhResult> readArray(JsonParser json, Path file) throws IOException {
    if (json.hasToken(JsonToken.VALUE_STRING) && json.getText().equals("Benchmark")) {
      throw new BadFileException(file, JsonFiles.CSV);
    }
    if (file.endsWith("run.json") && json.hasToken(JsonToken.START_OBJECT)) {
      throw new BadFileException(file, "this only describes a run; name its folder");
    }
    if (!json.isExpectedStartArrayToken()) {
      throw new BadFileException(file, "not " + WHAT + ", which is an array of results");
    }
    List<JmhResult> results = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      results.add(JsonFiles.value(json, JmhResult.class));
    }
    return results;
  }
}
