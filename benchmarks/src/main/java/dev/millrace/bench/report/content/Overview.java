package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.report.page.Table;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The top of a report on runs: where each was measured, and who is best at what. */
final class Overview {
  private Overview() {}

  static List<Section> sections(List<Input> runs) {
    if (runs.isEmpty()) {
      return List.of();
    }
    List<Section> sections = new ArrayList<>();
    sections.add(new Section("Which pool for which work", true, Input.panels(runs, Overview::top)));
    sections.addAll(OtherKindsSection.sections(runs));
    sections.add(new Section("The inputs side by side", false, sideBySide(runs)));
    sections.addAll(BestPeerSections.sections(runs));
    sections.add(
        new Section(
            "The other contenders",
            false,
            runs.stream()
                .flatMap(run -> RatioMatrix.ofOccasionalContenders(run).stream())
                .toList()));
    return sections;
  }

  private static void top(Input input, Panel panel) {
    RunDescription run = input.run();
    panel.lead.add(
        "%s. %s. %s, begun %s."
            .formatted(
                run.machine().hardware(),
                run.machine().runtime(),
                MethodSection.rounds(run),
                run.date().replaceFirst("T.*", "")));
    List<CaseResults> allMeasured = CaseResults.allOf(input);
    if (allMeasured.isEmpty()) {
      panel.lead.add(
          run.selection().preset().measures()
              ? "No fork of this run gave a result."
              : "This is a smoke run: it shows what works, and has no figures.");
    } else {
      List<CaseResults> general =
          allMeasured.stream().filter(measured -> measured.plannedCase().general()).toList();
      input
          .generalIdsWithRole(Role.SUBJECT)
          .forEach(id -> panel.lead.addAll(tallies(id, input, general)));
      if (!general.isEmpty()) {
        RatioMatrix.addTo(panel, input, general);
      }
    }
    Appendix.warning(input).ifPresent(panel.lead::add);
  }

  private static List<String> tallies(String subject, Input input, List<CaseResults> allMeasured) {
    String said =
        Stream.of(
                VerdictCounts.over(
                        allMeasured, measured -> measured.subject().flatMap(measured::overBaseline))
                    .map(tally -> subject + " against " + input.baseline().name() + ": " + tally),
                VerdictCounts.over(allMeasured, CaseResults::subjectOverBestPeer)
                    .map(tally -> "Against the best peer on each row: " + tally))
            .flatMap(Optional::stream)
            .map(sentence -> sentence + ".")
            .collect(Collectors.joining(" "));
    return said.isEmpty() ? List.of() : List.of(said);
  }

  /** Sets the subject's ratios beside each other. Each is to the baseline of its own run. */
  private static List<Panel> sideBySide(List<Input> runs) {
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Workload", ""))));
    Map<String, List<Cell>> rows = new LinkedHashMap<>();
    for (Input input : runs) {
      int column = table.head().size();
      table.head().add(Cell.words(input.label(), input.run().machine().runtime()));
      for (CaseResults measured : CaseResults.allOf(input)) {
        measured
            .subject()
            .ifPresent(
                subject ->
                    rows.computeIfAbsent(measured.label(), any -> blank(measured, runs.size()))
                        .set(column, measured.cell(subject.member())));
      }
    }
    if (runs.size() < 2 || rows.isEmpty()) {
      return List.of();
    }
    table.rows().addAll(rows.values());
    Panel panel = new Panel("");
    panel.lead.add("Millrace in each run, over the baseline of that same run. Nothing is pooled.");
    List<String> changed = changedCases(runs);
    if (!changed.isEmpty()) {
      panel.lead.add(
          "These differ between the runs in their operation or their baseline, so their ratios do not compare: "
              + String.join(", ", changed)
              + ".");
    }
    panel.tables.add(table);
    return List.of(panel);
  }

  private static List<String> changedCases(List<Input> runs) {
    Map<String, Set<List<Object>>> forms = new LinkedHashMap<>();
    for (Input input : runs) {
      for (PlannedCase plannedCase : input.run().cases()) {
        forms
            .computeIfAbsent(plannedCase.id(), id -> new HashSet<>())
            .add(List.of(plannedCase.revision(), input.run().baselineOf(plannedCase)));
      }
    }
    return forms.entrySet().stream()
        .filter(each -> each.getValue().size() > 1)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<Cell> blank(CaseResults measured, int inputs) {
    List<Cell> row = new ArrayList<>(Collections.nCopies(inputs, Cell.of(PageFormat.ABSENT)));
    row.add(0, measured.title());
    return row;
  }
}
