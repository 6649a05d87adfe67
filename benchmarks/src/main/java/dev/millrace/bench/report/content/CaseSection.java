package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.PhaseFigures;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.RowList;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A row for each case, with the runs side by side. Each row opens to show its details. */
final class CaseSection {
  private static final Cell ABSENT = Cell.of(PageFormat.ABSENT);

  private static final String VARIOUS = "each run's baseline";

  private final List<Input> runs;

  /** The cases on which any run has figures. */
  private final List<PlannedCase> cases;

  private CaseSection(List<Input> runs) {
    this.runs = runs;
    Map<String, PlannedCase> byId = new LinkedHashMap<>();
    for (Input input : runs) {
      input.run().cases().stream()
          .filter(each -> !input.results().rowsOf(each.id()).isEmpty())
          .forEach(each -> byId.putIfAbsent(each.id(), each));
    }
    this.cases = List.copyOf(byId.values());
  }

  static Section of(List<Input> runs, RawFiles raw) {
    CaseSection section = new CaseSection(runs);
    List<RowList> lists =
        Stream.concat(section.speeds(raw), Stream.of(section.services(raw), section.costs(raw)))
            .filter(list -> !list.rows().isEmpty())
            .toList();
    return new Section(
        "Each case",
        Section.Display.PART,
        lists.isEmpty() ? List.of() : List.of(section.lead()),
        lists);
  }

  private Panel lead() {
    Panel panel = new Panel("");
    for (Input input : runs) {
      CaseResults.bySubject(input).stream()
          .collect(
              Collectors.groupingBy(
                  CaseResults::baselineTitle, LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (baseline, rows) ->
                  VerdictCounts.over(rows, CaseResults::subjectOverBaseline)
                      .map(tally -> "Against " + baseline + ", Millrace is " + tally + ".")
                      .map(input::labelled)
                      .ifPresent(panel.points::add));
    }
    List<String> changed = cases.stream().map(PlannedCase::id).filter(this::hasChanged).toList();
    if (!changed.isEmpty()) {
      panel.lead.add(
          "These differ between the runs in their operation or their baseline, so their ratios do not compare: "
              + String.join(", ", changed)
              + ".");
    }
    panel.notes.add(
        PageFormat.LEGEND
            + " Each ratio is within one run. A row has a best peer only if the baseline has a rival. In index.html, a row opens to show every pool, with its charts, forks and raw files.");
    return panel;
  }

  private boolean hasChanged(String id) {
    return runs.stream()
            .flatMap(
                input ->
                    input.run().caseNamed(id).stream()
                        .map(each -> each.revision() + " " + input.run().baselineOf(each)))
            .distinct()
            .count()
        > 1;
  }

  /** Returns a list for each baseline, so that no heading stands over another pool's ratios. */
  private Stream<RowList> speeds(RawFiles raw) {
    Predicate<PlannedCase> timed = each -> each.score() != Score.COST;
    return cases.stream()
        .filter(timed)
        .map(this::baselineTitle)
        .distinct()
        .map(
            baseline ->
                new RowList(
                    "Millrace's speed over " + baseline,
                    head("Over " + baseline, "Over the best peer"),
                    rows(
                        timed.and(each -> baselineTitle(each).equals(baseline)), this::ratios, raw),
                    /* detailsInMarkdown= */ false));
  }

  private String baselineTitle(PlannedCase plannedCase) {
    List<String> titles =
        runs.stream()
            .flatMap(
                input -> input.measuredCase(plannedCase.id()).map(input::baselineTitle).stream())
            .distinct()
            .toList();
    return titles.size() == 1 ? titles.get(0) : VARIOUS;
  }

  private RowList services(RawFiles raw) {
    return new RowList(
        "Services: the score in the worst phase, where 1 is ideal",
        head("Millrace", "The best peer"),
        rows(PlannedCase::service, CaseSection::worstPhases, raw),
        /* detailsInMarkdown= */ true);
  }

  private RowList costs(RawFiles raw) {
    return new RowList(
        "Idle CPU and memory, where less is better",
        head("Millrace", "The best peer"),
        rows(each -> each.score() == Score.COST && !each.service(), CaseSection::figures, raw),
        /* detailsInMarkdown= */ false);
  }

  private RowList.Line head(String first, String second) {
    List<Cell> titles = List.of(Cell.of(first), Cell.of(second));
    return new RowList.Line(
        Cell.of("Case"),
        runs.stream().map(input -> new RowList.Group(input.label(), titles)).toList());
  }

  /** Returns the chosen cases. The function gives the two cells that each run has in a line. */
  private List<RowList.Row> rows(
      Predicate<PlannedCase> chosen, Function<CaseResults, List<Cell>> cells, RawFiles raw) {
    List<RowList.Row> rows = new ArrayList<>();
    for (PlannedCase plannedCase : cases.stream().filter(chosen).toList()) {
      List<RowList.Line> lines = new ArrayList<>();
      for (Metric metric : CaseResults.metricsOf(plannedCase)) {
        List<CaseResults> inEachRun = CaseResults.inEach(runs, plannedCase, metric);
        for (CaseResults first : widest(inEachRun)) {
          List<RowList.Group> groups =
              inEachRun.stream()
                  .map(
                      each ->
                          new RowList.Group(
                              each.input().label(), cells.apply(each.about(first.chosenSubject()))))
                  .toList();
          lines.add(new RowList.Line(first.title(), groups));
        }
      }
      rows.add(
          new RowList.Row(
              plannedCase.id(), CaseNames.of(plannedCase), lines, details(plannedCase.id(), raw)));
    }
    return rows;
  }

  /**
   * Returns the lines of the run that has the most of Millrace's pools. The first may have none.
   */
  private static List<CaseResults> widest(List<CaseResults> inEachRun) {
    return inEachRun.stream()
        .map(measured -> measured.forEachSubject().toList())
        .max(Comparator.comparingInt(List::size))
        .orElseThrow();
  }

  private List<Panel> details(String id, RawFiles raw) {
    return runs.stream()
        .filter(input -> !input.results().rowsOf(id).isEmpty())
        .map(input -> CasePanel.of(input, input.run().caseNamed(id).orElseThrow(), raw))
        .toList();
  }

  private List<Cell> ratios(CaseResults measured) {
    Cell own = measured.subjectCell();
    boolean named =
        baselineTitle(measured.plannedCase()).equals(VARIOUS)
            && measured.subjectOverBaseline().isPresent();
    return List.of(
        named ? own.noted("over " + measured.baselineTitle()) : own,
        measured
            .subjectOverBestPeer()
            .map(ratio -> PageFormat.brief(ratio, measured.metric()))
            .map(cell -> cell.noted(PoolNames.of(measured.bestPeer().orElseThrow().member())))
            .orElse(ABSENT));
  }

  private static List<Cell> figures(CaseResults measured) {
    return List.of(
        measured.subjectCell(),
        measured
            .bestPeer()
            .map(
                peer ->
                    Cell.of(PageFormat.figure(measured.sample(peer)), PoolNames.of(peer.member())))
            .orElse(ABSENT));
  }

  private static List<Cell> worstPhases(CaseResults measured) {
    return ServiceScores.of(measured.input(), measured.plannedCase())
        .map(scores -> List.of(best(scores, Role.SUBJECT), best(scores, Role.BASELINE, Role.PEER)))
        .orElse(List.of(ABSENT, ABSENT));
  }

  private static Cell best(ServiceScores scores, Role... roles) {
    return scores.ranking(roles).stream()
        .findFirst()
        .map(id -> Cell.of(PhaseFigures.share(scores.score(id)), PoolNames.of(id)))
        .orElse(ABSENT);
  }
}
