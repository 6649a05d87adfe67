package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The chart that sums up a run: the pool with and without options by task, and then other work. */
final class Headline {
  static final String BY_HAND = "With options on, the other pools do the same work by hand.";
  private static final String NO_SPIN = "millrace-no-spin";

  /** The cases on which much of the lead comes from spinning, which any pool could do. */
  private static final Set<String> SPUN =
      Set.of("throughput.empty-1", "throughput.empty-4", "roundTrip.single");

  private final Input input;
  private final RatioChart chart;
  private final List<PlannedCase> shown = new ArrayList<>();

  private Headline(Input input) {
    this.input = input;
    this.chart = new RatioChart(input);
  }

  static Section section(List<Input> runs) {
    return RatioChart.section(
        "Millrace at a glance",
        Section.Display.OPEN,
        runs,
        input -> new Headline(input).draw().map(chart -> chart.asHeadline(input.number())));
  }

  private Optional<Chart> draw() {
    // One submitter goes with the longer tasks, but a quick run has options only with four.
    boolean four = casesOf("empty-4").size() > casesOf("empty-1").size();
    Stream.of(four ? "empty-4" : "empty-1", "1us", "50us").forEach(this::addTask);
    chart.group(shown.isEmpty() ? "" : "Other work");
    for (KindOfWork kind : KindOfWork.values()) {
      List<PlannedCase> cases = kind.casesIn(input);
      if (!cases.isEmpty() && Collections.disjoint(cases, shown)) {
        addPools(cases.get(0), CaseResults::label);
      }
    }
    if (chart.isEmpty() && !input.run().selection().hasCurves()) {
      return RatioChart.ofAll(input).draw("");
    }
    boolean options = shown.stream().anyMatch(each -> each.family().equals(Family.EQUIPPED));
    return chart.draw(options ? " " + BY_HAND : "");
  }

  private void addTask(String variant) {
    List<PlannedCase> cases = casesOf(variant);
    cases.stream().findFirst().map(CaseNames::of).ifPresent(chart::group);
    for (PlannedCase plannedCase : cases) {
      addPools(
          plannedCase,
          measured ->
              plannedCase.general()
                  ? "Plain pool"
                  : measured.subject().map(own -> PoolNames.variantOf(own.member())).orElse(""));
    }
  }

  private List<PlannedCase> casesOf(String variant) {
    return Stream.of("throughput.", "equipped.")
        .flatMap(workload -> input.measuredCase(workload + variant).stream())
        .toList();
  }

  private void addPools(PlannedCase plannedCase, Function<CaseResults, String> label) {
    shown.add(plannedCase);
    CaseResults measured = CaseResults.main(input, plannedCase);
    if (!plannedCase.service()) {
      measured.forEachSubject().forEach(each -> chart.add(label.apply(each), each, each.subject()));
    }
    if (SPUN.contains(plannedCase.id())) {
      chart.add("The same, no spinning", measured, measured.row(NO_SPIN));
    }
  }
}
