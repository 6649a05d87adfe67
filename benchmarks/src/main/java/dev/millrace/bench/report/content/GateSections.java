package dev.millrace.bench.report.content;

import dev.millrace.bench.report.GateText;
import dev.millrace.bench.result.Change;
import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.Pairing;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;

/** The top of the report on {@code run --against}: the verdict, and the rows behind it. */
final class GateSections {
  private GateSections() {}

  /** Returns nothing for a run that was not against another build. */
  static List<Section> of(Input input) {
    return input
        .results()
        .against()
        .map(other -> sections(input, Gate.ofRun(input.results(), other)))
        .orElse(List.of());
  }

  private static List<Section> sections(Input input, Gate gate) {
    List<Section> sections = new ArrayList<>();
    Panel verdict = verdict(input, gate);
    sections.add(
        new Section(
            input.labelled(GateText.headline(gate)), Section.Display.PART, List.of(verdict)));
    List<Gate.Entry> others = GateText.others(gate);
    if (verdict.tables.isEmpty() && verdict.points.isEmpty() && !others.isEmpty()) {
      verdict.tables.add(table(input, others));
    } else if (!others.isEmpty()) {
      Panel rest = new Panel("");
      rest.tables.add(table(input, others));
      sections.add(
          new Section(input.labelled("The other rows"), Section.Display.FOLDED, List.of(rest)));
    }
    verdict.notes.addAll(GateText.notes(gate));
    return sections;
  }

  private static Panel verdict(Input input, Gate gate) {
    Panel panel = new Panel("");
    panel.lead.add(String.join(" ", GateText.conclusion(gate)));
    panel.lead.add(
        "New is %s, and old is %s. %s"
            .formatted(
                Names.build(gate.after().run().orElseThrow().build()),
                Names.build(gate.before().run().orElseThrow().build()),
                GateText.RATIO));
    GateText.warnings(gate).forEach(warning -> panel.lead.add("Warning: " + warning));
    List<Gate.Entry> losses = GateText.losses(gate);
    if (!losses.isEmpty()) {
      panel.tables.add(table(input, losses));
    }
    Pairing pairing = gate.comparison().pairing();
    String allowed = gate.allowMissing() ? ", which --allow-missing allowed" : "";
    pairing
        .onlyOld()
        .forEach(row -> panel.points.add("Only in old" + allowed + ": " + row.label()));
    gate.unjudged().forEach(row -> panel.points.add("Not judged: " + row.describe()));
    pairing.onlyNew().forEach(row -> panel.notes.add("Only in new: " + row.label()));
    return panel;
  }

  private static Table table(Input input, List<Gate.Entry> entries) {
    return new Table(
        List.of(
            Cell.words("Row", ""),
            Cell.of("Ratio", "95% interval"),
            Cell.words("Verdict", ""),
            Cell.of("Old"),
            Cell.of("New"),
            Cell.of("Forks")),
        entries.stream().map(entry -> row(input, entry)).toList());
  }

  private static List<Cell> row(Input input, Gate.Entry entry) {
    Change change = entry.change();
    String style =
        switch (entry.finding()) {
          case REGRESSION, SLOWER -> "slower";
          case FASTER -> "faster";
          case SAME -> "same";
          case POSSIBLE_LOSS, NO_VERDICT, INCONCLUSIVE -> "";
        };
    String figure = change.label().substring(change.rows().label().length()).strip();
    return List.of(
        Cell.words(input.nameOf(change.rows().after(), figure), change.label()),
        new Cell(
            PageFormat.times(change.ratio().estimate()),
            change.ratio().interval().map(PageFormat::interval).orElse(""),
            style,
            ""),
        Cell.words(GateText.verdict(entry.finding()), ""),
        Cell.of(PageFormat.figure(change.before())),
        Cell.of(PageFormat.figure(change.after())),
        Cell.of(GateText.forks(change)));
  }
}
