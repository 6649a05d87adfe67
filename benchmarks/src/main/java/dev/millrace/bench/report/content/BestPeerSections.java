package dev.millrace.bench.report.content;

import dev.millrace.bench.report.chart.Chart;
import dev.millrace.bench.report.chart.DotChart;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Text;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Millrace against the best peer on each measure: its wins, its ties and its losses, alike. */
final class BestPeerSections {
  private BestPeerSections() {}

  static List<Section> sections(List<Input> runs) {
    List<Panel> charts = new ArrayList<>();
    List<Panel> lists = new ArrayList<>();
    for (Input input : runs) {
      List<CaseResults> allMeasured =
          CaseResults.allOf(input).stream()
              .filter(measured -> measured.subjectOverBestPeer().isPresent())
              .toList();
      if (!allMeasured.isEmpty()) {
        Panel panel = input.panel();
        panel.charts.add(headline(input, allMeasured));
        charts.add(panel);
        lists.add(list(input, allMeasured, "Ahead", Optional.of(Verdict.FASTER)::equals));
        lists.add(list(input, allMeasured, "Level or unclear", BestPeerSections::isUndecided));
        lists.add(list(input, allMeasured, "Behind", Optional.of(Verdict.SLOWER)::equals));
      }
    }
    return List.of(
        new Section("Millrace against the best peer", false, lists),
        new Section("At a glance", false, charts));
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
    String of = input.label().isEmpty() ? "" : " (input " + input.number() + ")";
    Panel panel = new Panel(title + ": " + points.size() + " of " + allMeasured.size() + of);
    panel.points.addAll(points);
    return panel;
  }

  private static Chart headline(Input input, List<CaseResults> allMeasured) {
    DotChart chart =
        new DotChart(
            PageFormat.ratioAxis("Above 1× Millrace is better"),
            allMeasured.stream().allMatch(measured -> measured.plannedCase().general())
                ? "over " + input.baseline().name()
                : "over the baseline",
            "over the best peer");
    chart.reference(1);
    for (CaseResults measured : allMeasured) {
      chart.row(measured.label());
      measured.subject().flatMap(measured::overBaseline).ifPresent(ratio -> add(chart, 0, ratio));
      measured.subjectOverBestPeer().ifPresent(ratio -> add(chart, 1, ratio));
    }
    Machine machine = input.run().machine();
    return chart
        .draw(
            "Millrace's ratios with 95% intervals, on "
                + Text.count(machine.cores(), "core")
                + " and Java "
                + machine.jvmVersion().replaceFirst("[^0-9.].*", "")
                + ".")
        .asHeadline(input.number());
  }

  private static void add(DotChart chart, int series, Ratio ratio) {
    double estimate = ratio.estimate();
    Interval interval = ratio.interval().orElse(new Interval(estimate, estimate));
    chart.estimate(series, estimate, interval.low(), interval.high());
  }
}
