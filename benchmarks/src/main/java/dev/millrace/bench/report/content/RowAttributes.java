package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Key;
import dev.millrace.bench.result.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What tells the rows of one section apart, and what they all have in common. */
final class RowAttributes {
  /** JMH's parameters are Java fields, so none has a name like these. */
  private static final String METHOD = "benchmark method";

  private static final String THREADS = "caller threads";
  private static final String BATCH = "batch size";
  private static final String REPEAT = "repeat no.";

  private final List<Row> rows;
  private final boolean oneClass;
  private final boolean batched;
  private final Map<String, Set<String>> values = new LinkedHashMap<>();
  private final Set<String> varying = new HashSet<>();

  RowAttributes(List<Row> rows) {
    this.rows = rows;
    oneClass = rows.stream().map(row -> Names.owner(row.key().benchmark())).distinct().count() == 1;
    batched = rows.stream().anyMatch(row -> row.key().batchSize() > 1);
    Map<String, Integer> holders = new HashMap<>();
    for (Row row : rows) {
      of(row)
          .forEach(
              (attribute, value) -> {
                values.computeIfAbsent(attribute, any -> new LinkedHashSet<>()).add(value);
                holders.merge(attribute, 1, Integer::sum);
              });
    }
    values.forEach(
        (attribute, seen) -> {
          if (seen.size() > 1 || holders.getOrDefault(attribute, 0) < rows.size()) {
            varying.add(attribute);
          }
        });
  }

  /** Returns whether any row's score is the time for several calls. */
  boolean batched() {
    return batched;
  }

  /** Returns a row's name within the section. */
  String label(Row row) {
    return labelBut(row, "");
  }

  /** Returns a row's name without one attribute. */
  String labelBut(Row row, String left) {
    List<String> parts = new ArrayList<>();
    of(row)
        .forEach(
            (attribute, value) -> {
              if (varying.contains(attribute) && !attribute.equals(left)) {
                parts.add(say(attribute, value));
              }
            });
    return parts.isEmpty() ? Names.last(row.key().benchmark()) : String.join(", ", parts);
  }

  /** Returns the parameters that are the same in every row. */
  List<String> common() {
    return of(rows.get(0)).entrySet().stream()
        .filter(each -> !varying.contains(each.getKey()))
        .filter(each -> !each.getKey().equals(METHOD) && !each.getKey().equals(REPEAT))
        .map(each -> say(each.getKey(), each.getValue()))
        .toList();
  }

  /** Returns the numeric attribute that has the most values, if there is one. */
  Optional<String> swept() {
    return values.keySet().stream()
        .filter(attribute -> !attribute.equals(REPEAT) && steps(attribute).size() > 1)
        .max(Comparator.comparingInt(attribute -> steps(attribute).size()));
  }

  /** Returns an attribute's values in ascending order, or none unless they are all numbers. */
  List<String> steps(String attribute) {
    Set<String> seen = values.getOrDefault(attribute, Set.of());
    return seen.stream().allMatch(value -> value.matches("-?\\d{1,30}(\\.\\d{1,30})?"))
        ? seen.stream().sorted(Comparator.comparing(BigDecimal::new)).toList()
        : List.of();
  }

  Map<String, String> of(Row row) {
    Key key = row.key();
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(METHOD, oneClass ? Names.last(key.benchmark()) : key.benchmark());
    attributes.putAll(key.params());
    if (key.threads() > 0) {
      attributes.put(THREADS, String.valueOf(key.threads()));
    }
    if (batched) {
      attributes.put(BATCH, String.valueOf(key.batchSize()));
    }
    attributes.put(REPEAT, String.valueOf(key.repeat()));
    return attributes;
  }

  private static String say(String attribute, String value) {
    return switch (attribute) {
      case METHOD -> value;
      case THREADS -> value + (value.equals("1") ? " thread" : " threads");
      case BATCH -> "batches of " + value;
      case REPEAT -> "repeat " + value;
      default -> attribute + "=" + value;
    };
  }
}
