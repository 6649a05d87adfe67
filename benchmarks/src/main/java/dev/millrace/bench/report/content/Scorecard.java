package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Verdict;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Millrace against the best peer in one run: its wins, its ties and its losses, alike. */
record Scorecard(Input input, List<Standing> standings) {
  private static final String TITLE = "Millrace against the best peer";
  private static final String HOW =
      "Each of Millrace's pools counts once on each row that has a peer besides the baseline. Level means that the whole 95% interval is within 5%. Unclear means that it allows both no difference and one that matters. A service has no interval: it counts by its worst phase, and is level within 0.05. An idle pool under 1% of a core, or a heap under 1 MB in all, counts as level with any other as small.";

  static Scorecard of(Input input) {
    return new Scorecard(input, Standing.allOf(input));
  }

  /** Returns the counts with every loss, and then the other rows, folded. */
  static List<Section> sections(List<Input> runs) {
    List<Scorecard> cards =
        runs.stream().map(Scorecard::of).filter(card -> !card.standings.isEmpty()).toList();
    return List.of(
        new Section(TITLE, Section.Display.PART, cards.stream().map(Scorecard::losses).toList()),
        folded("The rows on which it is ahead", cards, Verdict.FASTER),
        folded("The rows on which it is level", cards, Verdict.SAME),
        folded("The rows that are unclear", cards, Verdict.INCONCLUSIVE));
  }

  /** Returns the counts, and the largest loss. */
  Optional<Finding> finding() {
    List<Cell> phrases =
        new ArrayList<>(
            List.of(Cell.of("Millrace is"), Cell.link(counts(), Section.anchorOf(TITLE))));
    standings.stream()
        .flatMap(standing -> standing.loss().stream())
        .min(Loss.LARGEST_FIRST)
        .ifPresent(loss -> phrases.addAll(List.of(Cell.of("At worst,"), loss.phrase(""))));
    return Optional.of(new Finding("Against the best peer", phrases))
        .filter(any -> !standings.isEmpty());
  }

  private String counts() {
    return "ahead on %s of %s, level on %s, unclear on %s and behind on %s."
        .formatted(
            with(Verdict.FASTER).size(),
            Text.count(standings.size(), "row"),
            with(Verdict.SAME).size(),
            with(Verdict.INCONCLUSIVE).size(),
            with(Verdict.SLOWER).size());
  }

  private Panel losses() {
    List<Standing> behind = new ArrayList<>(with(Verdict.SLOWER));
    behind.sort(Comparator.comparing(each -> each.loss().orElseThrow(), Loss.LARGEST_FIRST));
    Panel panel = panel("Behind on", behind);
    panel.lead.add("Millrace is " + counts());
    panel.notes.add(HOW);
    return panel;
  }

  private static Section folded(String title, List<Scorecard> cards, Verdict verdict) {
    return new Section(
        title,
        Section.Display.HTML_FOLDED,
        cards.stream()
            .map(card -> card.panel("Row", card.with(verdict)))
            .filter(panel -> !panel.tables.isEmpty())
            .toList());
  }

  private Panel panel(String heading, List<Standing> rows) {
    Panel panel = input.panel();
    if (!rows.isEmpty()) {
      panel.tables.add(
          new Table(
              List.of(Cell.words(heading, ""), Cell.of("Millrace"), Cell.label("Best peer", "")),
              rows.stream()
                  .map(
                      each ->
                          List.of(
                              each.title(),
                              each.figure(),
                              Cell.label(PoolNames.of(each.peer()), "")))
                  .toList()));
    }
    return panel;
  }

  private List<Standing> with(Verdict verdict) {
    return standings.stream().filter(standing -> standing.verdict() == verdict).toList();
  }
}
