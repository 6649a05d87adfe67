package dev.millrace.bench.report.content;

import dev.millrace.bench.report.chart.Chart;
import dev.millrace.bench.report.chart.DotChart;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Millrace against the best peer on each measure: its wins, its ties and its losses, alike. */
final class Standings {
  private Standings() {}

  static List<Section> sections(List<Input> runs) {
    List<Panel> charts = new ArrayList<>();
    List<Panel> lists = new ArrayList<>();
    for (Input input : runs) {
      List<Race> races =
          Race.allOf(input).stream()
              .filter(race -> race.subjectOverBestPeer().isPresent())
              .toList();
      if (!races.isEmpty()) {
        Panel panel = input.panel();
        panel.charts.add(headline(input, races));
        charts.add(panel);
        lists.add(list(input, races, "Ahead", Optional.of(Verdict.FASTER)::equals));
        lists.add(list(input, races, "Level or unclear", Standings::isUndecided));
        lists.add(list(input, races, "Behind", Optional.of(Verdict.SLOWER)::equals));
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
      Input input, List<Race> races, String title, Predicate<Optional<Verdict>> belongs) {
    List<String> points = new ArrayList<>();
    for (Race race : races) {
      Ratio ratio = race.subjectOverBestPeer().orElseThrow();
      if (belongs.test(ratio.verdict())) {
        points.add(
            race.label()
                + (", against " + race.bestPeer().orElseThrow().member())
                + (": " + Words.whole(ratio, race.metric()))
                + (race.measuresTheKernel() ? " (mostly the kernel)" : ""));
      }
    }
    String of = input.label().isEmpty() ? "" : " (input " + input.number() + ")";
    Panel panel = new Panel(title + ": " + points.size() + " of " + races.size() + of);
    panel.points.addAll(points);
    return panel;
  }

  private static Chart headline(Input input, List<Race> races) {
    DotChart chart =
        new DotChart(
            Words.ratioAxis("Above 1× Millrace is better"),
            races.stream().allMatch(race -> race.lineup().general())
                ? "over " + input.baseline().name()
                : "over the baseline",
            "over the best peer");
    chart.reference(1);
    for (Race race : races) {
      chart.row(race.label());
      race.subject().flatMap(race::overBaseline).ifPresent(ratio -> add(chart, 0, ratio));
      race.subjectOverBestPeer().ifPresent(ratio -> add(chart, 1, ratio));
    }
    Machine machine = input.run().machine();
    return chart
        .draw(
            "Millrace's ratios with 95% intervals, on "
                + Names.count(machine.cores(), "core")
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
