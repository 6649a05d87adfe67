package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Ratio;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Shows how much of the gain comes from Millrace's queue and how much from its engine, using the
 * pools that have only one of them.
 */
final class QueueOrEngineSection {
  private QueueOrEngineSection() {}

  /**
   * A pool with one of Millrace's parts, and the same pool without it.
   *
   * @param part which of Millrace's parts it has
   */
  private record Substitution(String part, String with, String without) {
    Optional<Ratio> in(CaseResults measured) {
      return measured
          .row(with)
          .filter(any -> measured.ranked())
          .flatMap(
              row -> measured.row(without).flatMap(other -> row.over(other, measured.metric())));
    }

    String pair() {
      return "“" + PoolNames.of(with) + "” over “" + PoolNames.of(without) + "”";
    }
  }

  static Section of(List<Input> runs) {
    List<Panel> panels = runs.stream().flatMap(run -> panel(run).stream()).toList();
    return new Section("Queue or engine", Section.Display.HTML_FOLDED, panels);
  }

  private static Optional<Panel> panel(Input input) {
    String baseline = input.run().baseline();
    List<Substitution> substitutions = new ArrayList<>();
    input
        .idsWithRole(Role.QUEUE_VARIANT)
        .forEach(id -> substitutions.add(new Substitution("Queue alone", id, baseline)));
    // The JDK's pool over the same queue has the same id, except for its first word.
    input
        .idsWithRole(Role.ENGINE_VARIANT)
        .forEach(
            id ->
                substitutions.add(
                    new Substitution("Engine alone", id, id.replaceFirst("^[^-]*", "jdk"))));
    List<CaseResults> allMeasured =
        CaseResults.allOf(input).stream()
            .filter(
                measured ->
                    substitutions.stream()
                        .anyMatch(substitution -> substitution.in(measured).isPresent()))
            .toList();
    if (allMeasured.isEmpty()) {
      return Optional.empty();
    }
    input
        .generalIdsWithRole(Role.SUBJECT)
        .forEach(id -> substitutions.add(new Substitution("Both", id, baseline)));

    Panel panel = input.panel();
    panel.lead.add(
        "Each column puts a part of Millrace into the JDK's pool, and changes no other.");
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Case", ""))));
    for (Substitution substitution : substitutions) {
      table.head().add(Cell.of(substitution.part(), substitution.pair()));
      VerdictCounts.over(allMeasured, substitution::in)
          .ifPresent(
              tally ->
                  panel.points.add(
                      substitution.part() + " (" + substitution.pair() + "): " + tally + "."));
    }
    allMeasured.forEach(measured -> table.rows().add(row(measured, substitutions)));
    panel.tables.add(table);
    return Optional.of(panel);
  }

  private static List<Cell> row(CaseResults measured, List<Substitution> substitutions) {
    List<Cell> row = new ArrayList<>(List.of(measured.briefTitle()));
    for (Substitution substitution : substitutions) {
      row.add(PageFormat.full(substitution.in(measured), measured.metric()));
    }
    return row;
  }
}
