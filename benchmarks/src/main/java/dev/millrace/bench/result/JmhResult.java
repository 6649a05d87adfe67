package dev.millrace.bench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.bench.run.JsonFiles;
import dev.millrace.bench.run.LocalPaths;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One result in JMH's JSON. Old versions leave out the fields that are marked. It records neither
 * {@code @OperationsPerInvocation} nor how a group's threads are divided, so scores are comparable
 * only while an operation means the same work.
 */
record JmhResult(
    String benchmark,
    String mode,
    JmhMetric primaryMetric,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int threads,
    @JsonSetter(nulls = Nulls.SET) @Nullable Integer forks,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int measurementBatchSize,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> params,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, JmhMetric> secondaryMetrics,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String jdkVersion,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String vmName,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String vmVersion,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> jvmArgs) {
  private static final String WHAT = "JMH's JSON";

  /** A method's or a field's name. Percentiles and profilers' metrics have a dot in theirs. */
  private static final Pattern JAVA_NAME = Pattern.compile("\\p{javaJavaIdentifierPart}+");

  JmhResult {
    if ((JmhUnit.parse(primaryMetric.scoreUnit()).unit() == Unit.PER_SECOND)
        != mode.equals("thrpt")) {
      throw new IllegalArgumentException(
          "mode '" + mode + "' cannot have the unit '" + primaryMetric.scoreUnit() + "'");
    }
    if (measurementBatchSize < 0) {
      throw new IllegalArgumentException("the batch size cannot be " + measurementBatchSize);
    }
    // A file that names no batch size is taken to have JMH's default.
    measurementBatchSize = Math.max(1, measurementBatchSize);
  }

  /** Reads a file's results, of which there is at least one. */
  static List<JmhResult> readAll(Path file) throws IOException {
    List<JmhResult> results;
    try {
      results = JsonFiles.read(file, WHAT, json -> readArray(json, file));
    } catch (BadFileException e) {
      throw JmhTextFormat.refusal(file).orElse(e);
    }
    if (results.isEmpty()) {
      throw new BadFileException(file, "it holds no results; did every benchmark fail?");
    }
    return results;
  }

  Key key(String scoredAs) {
    int batchSize = measurementBatchSize / convertedBatchSize();
    return new Key(benchmark, scoredAs, threads, batchSize, new TreeMap<>(params), 1, 0);
  }

  /**
   * Returns the batch size, if the figures can be converted to one call, or else 1.
   *
   * <p>JMH scores a whole batch as one operation. In {@code thrpt} and {@code avgt} it runs the
   * same loop for any batch size and only divides the count, which can be undone exactly. In {@code
   * sample} and {@code ss} it times each batch, so another size is another measurement.
   */
  int convertedBatchSize() {
    return mode.equals("thrpt") || mode.equals("avgt") ? measurementBatchSize : 1;
  }

  JmhUnit unit() {
    return JmhUnit.parse(primaryMetric.scoreUnit());
  }

  /**
   * Returns each fork's mean in the standard unit, leaving out any that is not a positive number.
   */
  List<Double> scores() {
    return scores(primaryMetric);
  }

  List<SecondaryScore> secondaryScores() {
    List<SecondaryScore> found = new ArrayList<>();
    secondaryMetrics.forEach(
        (name, metric) -> {
          if (JAVA_NAME.matcher(name).matches()
              && metric.scoreUnit().equals(primaryMetric.scoreUnit())) {
            found.add(new SecondaryScore(name, sample(metric), jmhScore(metric)));
          }
        });
    return found;
  }

  /** Returns JMH's own score, if it is a positive number. */
  Optional<JmhScore> jmhScore(JmhMetric metric) {
    double score = metric.score().value();
    OptionalDouble error =
        Stream.ofNullable(metric.scoreError())
            .mapToDouble(figure -> converted(figure.value()))
            .filter(each -> Double.isFinite(each) && each >= 0)
            .findFirst();
    return usable(score)
        ? Optional.of(new JmhScore(unit().unit(), converted(score), error))
        : Optional.empty();
  }

  Caveats caveats() {
    return new Caveats(fault(), noForks(), convertedBatchSize());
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
    // With no fork, JMH still lists the flags that a fork would have had.
    return unforked()
        ? "unknown (-f 0)"
        : String.join(" ", jvmArgs.stream().map(LocalPaths::cut).toList());
  }

  private boolean unforked() {
    return forks != null && forks == 0;
  }

  private Optional<String> noForks() {
    if (unforked()) {
      return Optional.of("it ran inside JMH's own JVM (-f 0), so it has no forks");
    }
    return primaryMetric.hasRawData()
        ? Optional.empty()
        : Optional.of("the file has only its overall score, and no raw data of its forks");
  }

  private Optional<String> fault() {
    List<Double> means = primaryMetric.forkMeans();
    List<Double> bad = means.stream().filter(mean -> !usable(mean)).toList();
    if (bad.isEmpty()) {
      double score = primaryMetric.score().value();
      return usable(score) ? Optional.empty() : Optional.of("its score is " + spelt(score));
    }
    String values = String.join(" or ", bad.stream().map(JmhResult::spelt).distinct().toList());
    String where =
        bad.size() == means.size() ? "" : " in " + bad.size() + " of " + means.size() + " forks";
    return Optional.of("its score is " + values + where);
  }

  private static String spelt(double score) {
    return score == 0 ? "0" : String.valueOf(score);
  }

  private Optional<Sample> sample(JmhMetric metric) {
    return metric.forkMeans().stream().allMatch(this::usable)
        ? Optional.of(Sample.ofScores(unit().unit(), scores(metric)))
        : Optional.empty();
  }

  private List<Double> scores(JmhMetric metric) {
    return metric.forkMeans().stream().filter(this::usable).map(this::converted).toList();
  }

  /** Ratios are taken on the logarithms of times. */
  private boolean usable(double score) {
    return Double.isFinite(Math.log(unit().unit().cost(converted(score))));
  }

  private double converted(double score) {
    JmhUnit unit = unit();
    return unit.unit() == Unit.PER_SECOND
        ? score * unit.factor() * convertedBatchSize()
        : score * unit.factor() / convertedBatchSize();
  }

  private static List<JmhResult> readArray(JsonParser json, Path file) throws IOException {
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
