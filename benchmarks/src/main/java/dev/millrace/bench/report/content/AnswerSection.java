package dev.millrace.bench.report.content;

import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which pool to choose for each kind of work. */
final class AnswerSection {
  private static final String HOW =
      "The named case decides each answer, among Millrace, its peers and any plug-in, with the same limit on threads. Where two pools are named, the figures are those of the first. The largest loss is sought on every case of that kind of work. Ratios are of speed, ranges are 95% intervals, and CPU is for one operation.";

  private final List<Input> runs;
  private final Map<KindOfWork, List<RunAnswer>> answers = new EnumMap<>(KindOfWork.class);

  private record RunAnswer(String run, Answer answer) {}

  private AnswerSection(List<Input> runs) {
    this.runs = runs;
    for (KindOfWork kind : KindOfWork.values()) {
      for (Input input : runs) {
        Answer.of(kind, input)
            .ifPresent(
                answer ->
                    answers
                        .computeIfAbsent(kind, any -> new ArrayList<>())
                        .add(new RunAnswer(input.label(), answer)));
      }
    }
  }

  static Section of(List<Input> runs) {
    AnswerSection section = new AnswerSection(runs);
    return new Section(
        "Which pool for which work",
        Section.Display.PART,
        section.answers.isEmpty() ? List.of() : List.of(section.panel()));
  }

  private Panel panel() {
    Panel panel = new Panel("");
    panel.findings.addAll(findings());
    panel.tables.add(table());
    panel.notes.add(HOW);
    return panel;
  }

  /** Groups the kinds of work by their answer. A run is named only where the runs disagree. */
  private List<Finding> findings() {
    Map<String, List<String>> workByChoice = new LinkedHashMap<>();
    answers.forEach(
        (kind, each) -> {
          Map<String, List<RunAnswer>> byChoice =
              each.stream()
                  .collect(
                      Collectors.groupingBy(
                          one -> one.answer().choice().text(),
                          LinkedHashMap::new,
                          Collectors.toList()));
          byChoice.forEach(
              (choice, agreeing) ->
                  workByChoice
                      .computeIfAbsent(choice, any -> new ArrayList<>())
                      .add(kind.title.toLowerCase(Locale.ROOT) + qualifiers(agreeing)));
        });
    return workByChoice.entrySet().stream()
        .map(each -> finding(each.getKey(), String.join("; ", each.getValue())))
        .toList();
  }

  /** Adds the largest loss of each chosen pool, over all the work and the runs that chose it. */
  private Finding finding(String choice, String work) {
    Map<String, Cell> byPool = new LinkedHashMap<>();
    answers.values().stream()
        .flatMap(List::stream)
        .filter(one -> one.answer().choice().text().equals(choice))
        .flatMap(one -> one.answer().losses().stream().map(loss -> Map.entry(loss, one.run())))
        .sorted(Map.Entry.comparingByKey(Loss.LARGEST_FIRST))
        .forEach(
            each ->
                byPool.putIfAbsent(each.getKey().pool(), each.getKey().phrase(each.getValue())));
    List<Cell> phrases =
        new ArrayList<>(List.of(Cell.of(byPool.isEmpty() ? work : work + ". But")));
    phrases.addAll(byPool.values());
    return new Finding(choice, phrases);
  }

  private String qualifiers(List<RunAnswer> agreeing) {
    List<String> parts = new ArrayList<>();
    if (agreeing.size() < runs.size()) {
      parts.add(agreeing.stream().map(RunAnswer::run).collect(Collectors.joining(", ")));
    }
    for (RunAnswer one : agreeing) {
      for (String caveat : one.answer().caveats()) {
        boolean shared =
            agreeing.stream().allMatch(each -> each.answer().caveats().contains(caveat));
        parts.add(shared ? caveat : caveat + " on " + one.run());
      }
    }
    return parts.isEmpty()
        ? ""
        : parts.stream().distinct().collect(Collectors.joining("; ", " (", ")"));
  }

  private Table table() {
    List<List<Cell>> rows = new ArrayList<>();
    answers.forEach(
        (kind, each) -> {
          String previous = "";
          for (RunAnswer one : each) {
            Answer answer = one.answer();
            PlannedCase decider = answer.plannedCase();
            Cell work =
                decider.id().equals(previous)
                    ? Cell.of("")
                    : new Cell(
                        kind.title,
                        PageFormat.about(decider),
                        "words",
                        Section.anchorOf(decider.id()));
            previous = decider.id();
            rows.add(
                row(
                    work,
                    one.run(),
                    List.of(
                        answer.choiceWithCaveats(),
                        answer.margin(),
                        answer.certainty(),
                        answer.lossCell(),
                        answer.cpu())));
          }
        });
    List<Cell> titles =
        Stream.of("Choose", "By how much", "How sure", "Largest loss", "At what cost")
            .map(Cell::of)
            .toList();
    return new Table(row(Cell.of("Work"), "Run", titles), rows, /* stacked= */ true);
  }

  private List<Cell> row(Cell work, String run, List<Cell> rest) {
    List<Cell> row = new ArrayList<>(List.of(work));
    if (runs.size() > 1) {
      row.add(new Cell(run, "", "run", ""));
    }
    row.addAll(rest);
    return row;
  }
}
