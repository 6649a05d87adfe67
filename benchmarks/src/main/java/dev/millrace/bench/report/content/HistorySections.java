package dev.millrace.bench.report.content;

import static dev.millrace.toolkit.page.Section.Display.FOLDED;
import static dev.millrace.toolkit.page.Section.Display.OPEN;
import static dev.millrace.toolkit.page.Section.Display.PART;

import dev.millrace.bench.result.Step;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Links;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.RowList;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The part of a report on several commits: the steps, each row over time, and the runs. */
final class HistorySections {
  private static final int MOST_STEPS_AT_THE_TOP = 12;
  private static final int MOST_CHARTS_AT_THE_TOP = 4;

  private static final String METHOD =
      "Each point is a run's ratio to its own baseline, with its 95% interval, which is cut if it is very long. A step is a change of over 5% that a t-test finds between the runs before and after it, corrected for every row and gap. Few runs can show only a large step, and a steady drift can show as one.";

  private record Found(HistoryRow row, HistoryLine line, Step step) {}

  private final History history;
  private final List<HistoryRow> rows;

  private HistorySections(History history) {
    this.history = history;
    this.rows = HistoryRow.allOf(history);
  }

  /** Returns the sections. The raw data of all these runs is linked, if no other section will. */
  static List<Section> of(History history, List<Input> all, RawFiles raw) {
    HistorySections parts = new HistorySections(history);
    List<Section> sections = new ArrayList<>(parts.overTime());
    Panel runs = parts.runs();
    sections.add(new Section("The runs", FOLDED, List.of(runs)));
    if (!History.fitsSideBySide(all)) {
      runs.links.add(new Links("Raw data", all.stream().map(raw::mainFile).toList()));
      Panel latest = new Panel("");
      latest.lead.add(
          "The rest of this report is on the latest run alone: %s, begun %s."
              .formatted(History.buildOf(history.latest()), History.dayOf(history.latest())));
      sections.add(new Section("The latest run", OPEN, List.of(latest)));
    }
    return sections;
  }

  private List<Section> overTime() {
    List<Found> steps = steps();
    Panel top = new Panel("");
    top.lead.add(summary(steps.size()));
    addSetups(top);
    int shown = Math.min(steps.size(), MOST_STEPS_AT_THE_TOP);
    if (shown > 0) {
      top.tables.add(table(steps.subList(0, shown)));
    }
    List<Section> sections = new ArrayList<>(List.of(new Section("History", PART, List.of(top))));
    if (shown < steps.size()) {
      Panel rest = new Panel("");
      rest.tables.add(table(steps.subList(shown, steps.size())));
      sections.add(
          new Section(Text.count(steps.size() - shown, "more step"), FOLDED, List.of(rest)));
    }
    if (!rows.isEmpty()) {
      Panel charts = new Panel("");
      (steps.isEmpty() ? rows.stream() : steps.stream().map(Found::row).distinct())
          .limit(MOST_CHARTS_AT_THE_TOP)
          .forEach(row -> charts.charts.addAll(row.charts));
      charts.notes.add(METHOD);
      RowList list =
          new RowList(
              "Every row over time",
              HistoryRow.HEAD,
              rows.stream().map(HistoryRow::entry).toList(),
              /* detailsInMarkdown= */ false);
      sections.add(
          new Section(
              steps.isEmpty() ? "The first rows" : "The latest steps",
              OPEN,
              List.of(charts),
              List.of(list)));
    }
    return sections;
  }

  private String summary(int steps) {
    List<Input> runs = history.runs();
    String span =
        "%d runs of %d builds, from %s to %s. "
            .formatted(
                runs.size(),
                runs.stream().map(History::buildOf).distinct().count(),
                History.dayOf(runs.get(0)),
                History.dayOf(history.latest()));
    if (rows.isEmpty()) {
      return span + "Nothing can be drawn, since no run measured the baseline beside Millrace.";
    }
    return span
        + (steps == 0 ? "No step was" : Text.count(steps, "step") + (steps == 1 ? " was" : " were"))
        + (" found in " + Text.count(rows.size(), "row") + ".");
  }

  private void addSetups(Panel panel) {
    if (history.setups().size() == 1) {
      return;
    }
    panel.lead.add(
        "The runs differ in their machine, JVM or flags. Each setup has its own line, and no step is sought between two of them.");
    for (int i = 0; i < history.setups().size(); i++) {
      panel.notes.add(
          history.setups().get(i).values().stream()
              .collect(Collectors.joining("; ", "Setup " + (i + 1) + ": ", "")));
    }
  }

  /** Returns the latest first, and among those the worst. */
  private List<Found> steps() {
    List<Found> found = new ArrayList<>();
    for (HistoryRow row : rows) {
      row.lines.forEach(
          line -> line.steps().forEach(step -> found.add(new Found(row, line, step))));
    }
    found.sort(
        Comparator.comparingInt((Found each) -> -each.line.runAfter(each.step))
            .thenComparingDouble(each -> each.step.factor()));
    return found;
  }

  private Table table(List<Found> steps) {
    return new Table(
        List.of(Cell.words("Row", ""), Cell.of("Speed"), Cell.words("Between", "")),
        steps.stream().map(this::cells).toList());
  }

  private List<Cell> cells(Found found) {
    String word = found.step.factor() < 1 ? "slower" : "faster";
    String setup = found.line.setup().isEmpty() ? "" : " (" + found.line.setup() + ")";
    Input before = history.runs().get(found.line.runBefore(found.step));
    Input after = history.runs().get(found.line.runAfter(found.step));
    return List.of(
        new Cell(found.row.name + setup, found.row.id, "words", found.row.anchor()),
        new Cell(HistoryRow.size(found.step), word, word, ""),
        Cell.words(History.buildOf(before) + " → " + History.buildOf(after), History.dayOf(after)));
  }

  private Panel runs() {
    Table table = new Table(List.of(Cell.of("Build"), Cell.words("Run", "")));
    for (Input run : history.runs()) {
      String warning =
          Appendix.troubles(run).stream().map(Cell::text).collect(Collectors.joining(" "));
      table
          .rows()
          .add(
              List.of(
                  Cell.of(History.buildOf(run), History.dayOf(run)),
                  Cell.words(run.name(), (history.setupName(run) + " " + warning).strip())));
    }
    Panel panel = new Panel("");
    panel.tables.add(table);
    return panel;
  }
}
