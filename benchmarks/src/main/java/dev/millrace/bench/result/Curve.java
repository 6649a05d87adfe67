package dev.millrace.bench.result;

import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Quantity;
import dev.millrace.bench.workload.Score;
import dev.millrace.bench.workload.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Cases that differ in one quantity alone.
 *
 * @param quantity what differs, such as {@code workers}
 * @param subject the case and its other values, if the user swept it. It is empty for one of the
 *     series that the suite's own cases form
 * @param points each case, by its value, in the order in which they ran
 */
public record Curve(String quantity, String subject, Map<String, PlannedCase> points) {
  /** Returns every curve of a run that has at least two points. */
  public static List<Curve> allOf(RunDescription run) {
    Map<List<String>, Curve> curves = new LinkedHashMap<>();
    for (PlannedCase plannedCase : run.cases()) {
      for (String step : plannedCase.sweeps()) {
        String[] parts = step.split("=", 2);
        String subject = plannedCase.rowOf().map(id -> subject(id, plannedCase, step)).orElse("");
        curves
            .computeIfAbsent(
                List.of(parts[0], subject),
                any -> new Curve(parts[0], subject, new LinkedHashMap<>()))
            .points()
            .put(parts[parts.length - 1], plannedCase);
      }
    }
    return curves.values().stream().filter(Curve::isLine).toList();
  }

  private static String subject(String id, PlannedCase plannedCase, String step) {
    return Stream.concat(
            Stream.of(id), plannedCase.sweeps().stream().filter(other -> !other.equals(step)))
        .collect(Collectors.joining(", "));
  }

  /** The values of a parameter may be words, which have no order. */
  private boolean isLine() {
    return points.size() > 1
        && (!isSwept() || points.keySet().stream().allMatch(value -> value.matches("-?\\d.*")));
  }

  /** Returns whether the user asked for it, by a sweep or a parameter. */
  public boolean isSwept() {
    return !subject.isEmpty();
  }

  /** Returns whether it is over this quantity of a sweep. */
  public boolean isOver(Quantity swept) {
    Variant variant = cases().get(0).variant();
    return isSwept()
        && quantity.equals(swept.toString())
        && variant != null
        && !variant.params().containsKey(quantity);
  }

  /** Returns its heading. */
  public String title() {
    return isSwept() ? subject + ", by " + quantity : "By " + quantity;
  }

  /** Returns the values, in order. */
  public List<String> values() {
    return List.copyOf(points.keySet());
  }

  /** Returns the cases, in order. */
  public List<PlannedCase> cases() {
    return List.copyOf(points.values());
  }

  /** Returns what is drawn. */
  public Metric metric() {
    return cases().get(0).score() == Score.COST ? Metric.CPU : Metric.SCORE;
  }

  /** Returns those who were entered at any point. */
  public List<String> contenders() {
    return points.values().stream().flatMap(each -> each.contenders().stream()).distinct().toList();
  }

  /** Returns a contender's figure at each point, where it has one. */
  public List<Optional<Sample>> samples(Results results, String contender, Metric metric) {
    return points.values().stream()
        .map(each -> results.row(each.id(), contender).flatMap(row -> row.sample(metric)))
        .toList();
  }
}
