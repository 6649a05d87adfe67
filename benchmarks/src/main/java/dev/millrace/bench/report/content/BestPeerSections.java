package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Verdict;
import dev.millrace.toolkit.Machine;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.DotChart;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Millrace against the best peer on each measure: its wins, its ties and its losses, alike. */
final class BestPeerSections {
  private BestPeerSections() {}

  /** Returns a short chart for each run, with a row for each kind of work. */
  static Section headlines(List<Input> runs) {
    List<Panel> panels = new ArrayList<>();
    for (Input input : runs) {
      Map<String, CaseResults> rows = new LinkedHashMap<>();
      for (KindOfWork kind : KindOfWork.values()) {
        kind.casesIn(input).stream()
            .findFirst()
            .map(plannedCase -> CaseResults.main(input, plannedCase))
            .filter(BestPeerSections::hasRatio)
            .ifPresent(measured -> rows.put(kind.title, measured));
      }
      if (rows.isEmpty() && !input.run().selection().hasCurves()) {
        rows.putAll(byLabel(input, BestPeerSections::hasRatio));
      }
      if (!rows.isEmpty()) {
        Panel panel = input.panel();
        panel.charts.add(chart(input, rows).asHeadline(input.number()));
        panels.add(panel);
      }
    }
    return new Section("Millrace at a glance", Section.Display.OPEN, panels);
  }

  /** Returns the lists of wins, ties and losses, and a chart of them all. */
  static List<Section> details(List<Input> runs) {
    List<Panel> charts = new ArrayList<>();
    List<Panel> lists = new ArrayList<>();
    for (Input input : runs) {
      Map<String, CaseResults> rows =
          byLabel(input, measured -> measured.subjectOverBestPeer().isPresent());
      if (!rows.isEmpty()) {
        Panel panel = input.panel();
        panel.charts.add(chart(input, rows));
        charts.add(panel);
        List<CaseResults> allMeasured = List.copyOf(rows.values());
        lists.add(list(input, allMeasured, "Ahead", Optional.of(Verdict.FASTER)::equals));
        lists.add(list(input, allMeasured, "Level or unclear", BestPeerSections::isUndecided));
        lists.add(list(input, allMeasured, "Behind", Optional.of(Verdict.SLOWER)::equals));
      }
    }
    return List.of(
        new Section("Millrace against the best peer", Section.Display.HTML_FOLDED, lists),
        new Section("Every case in one chart", Section.Display.HTML_FOLDED, charts));
  }

  private static boolean hasRatio(CaseResults measured) {
    return measured.subjectOverBaseline().or(measured::subjectOverBestPeer).isPresent();
  }

  private static Map<String, CaseResults> byLabel(Input input, Predicate<CaseResults> chosen) {
    Map<String, CaseResults> byLabel = new LinkedHashMap<>();
    CaseResults.allOf(input).stream()
        .flatMap(CaseResults::forEachSubject)
        .filter(chosen)
        .forEach(measured -> byLabel.put(measured.label(), measured));
    return byLabel;
  }

  private static boolean isUndecided(Optional<Verdict> verdict) {
    return verdict.filter(each -> each == Verdict.FASTER || each == Verdict.SLOWER).isEmpty();
  }

  private static Panel list(
      Input input,
      List<CaseResults> allMeasured,
      String title,
      Predicate<Optional<Verdict>> belongs) {
    List<String> points = new ArrayList<>();
    for (CaseResults measured : allMeasured) {
      Ratio ratio = measured.subjectOverBestPeer().orElseThrow();
      if (belongs.test(ratio.verdict())) {
        points.add(
            measured.label()
                + (", against " + measured.bestPeer().orElseThrow().member())
                + (": " + PageFormat.whole(ratio, measured.metric()))
                + (measured.measuresTheKernel() ? " (mostly the kernel)" : ""));
      }
    }
    String of = input.label().isEmpty() ? "" : " (" + input.label() + ")";
    Panel panel = new Panel(title + ": " + points.size() + " of " + allMeasured.size() + of);
    panel.points.addAll(points);
    return panel;
  }

  private static Chart chart(Input input, Map<String, CaseResults> rows) {
    List<String> series =
        new ArrayList<>(List.of("over " + input.baselineTitle(), "over the best peer"));
    if (rows.values().stream().anyMatch(measured -> withoutSpinning(measured).isPresent())) {
      series.add("spinning(false), over the best peer");
    }
    DotChart chart =
        new DotChart(
            PageFormat.ratioAxis("Above 1× Millrace is better"), series.toArray(String[]::new));
    chart.reference(1);
    rows.forEach(
        (label, measured) -> {
          chart.row(label);
          measured.subjectOverBaseline().ifPresent(ratio -> add(chart, 0, ratio));
          measured.subjectOverBestPeer().ifPresent(ratio -> add(chart, 1, ratio));
          withoutSpinning(measured).ifPresent(ratio -> add(chart, 2, ratio));
        });
    Machine machine = input.run().machine();
    return chart.draw(
        "Millrace's ratios with 95% intervals, on "
            + (Text.count(machine.cores(), "core") + " and " + Input.javaOf(machine) + "."));
  }

  private static Optional<Ratio> withoutSpinning(CaseResults measured) {
    return measured.row("millrace-no-spin").flatMap(measured::overBestPeer);
  }

  private static void add(DotChart chart, int series, Ratio ratio) {
    double estimate = ratio.estimate();
    Interval interval = ratio.interval().orElse(new Interval(estimate, estimate));
    chart.estimate(series, estimate, interval.low(), interval.high());
  }
}
