package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides which rows of JMH files share a section. That is a benchmark with its parameters, or else
 * a class with its methods. Very many such sections give way to fewer and larger ones.
 */
final class Grouping {
  private static final int MOST_GROUPS = 200;

  private Grouping() {}

  /** Returns what gives each row the title of its section, alike in all these inputs. */
  static Function<Row, String> of(List<Input> files) {
    Set<String> varied = new HashSet<>();
    for (Input input : files) {
      Set<String> seen = new HashSet<>();
      input.results().rows().stream()
          .map(Row::group)
          .filter(group -> !seen.add(group))
          .forEach(varied::add);
    }
    Function<Row, String> byClass = row -> title(Names.owner(row.key().benchmark()), row);
    Function<Row, String> byBenchmark =
        row ->
            varied.contains(row.group()) ? title(row.key().benchmark(), row) : byClass.apply(row);
    return Stream.of(byBenchmark, byClass)
        .filter(title -> count(files, title) <= MOST_GROUPS)
        .findFirst()
        .orElse(row -> title("", row));
  }

  private static long count(List<Input> files, Function<Row, String> title) {
    return files.stream()
        .flatMap(input -> input.results().rows().stream())
        .map(title)
        .distinct()
        .count();
  }

  private static String title(String name, Row row) {
    String mode =
        switch (row.key().mode()) {
          case "thrpt" -> "throughput";
          case "avgt" -> "average time";
          case "sample" -> "sampled time";
          case "ss" -> "single shot";
          default -> row.key().mode();
        };
    return (name.isEmpty() ? "Benchmarks" : name) + " (" + mode + ")";
  }
}
