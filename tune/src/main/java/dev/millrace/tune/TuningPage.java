package dev.millrace.tune;

import static java.util.Objects.requireNonNull;

import dev.millrace.toolkit.Machine;
import dev.millrace.toolkit.chart.Axis;
import dev.millrace.toolkit.chart.LineChart;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Page;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tuning as a page. */
record TuningPage(Tuning tuning) {
  Page page() {
    return new Page(
        "Pool size for a p99 of " + Units.time(tuning.goal.p99Nanos()),
        List.of(
            section("Result", result()),
            section("Latency against threads", curve()),
            section("Every trial", trials()),
            section("Method", method())));
  }

  private Panel result() {
    TuningText text = new TuningText(tuning);
    Panel panel = new Panel("");
    panel.lead.add(text.question());
    Recommendation choice = tuning.recommendation;
    if (choice == null) {
      panel.lead.add(text.refusal());
    } else {
      Sizing sizing = choice.sizing();
      panel.lead.add(
          "Use "
              + Units.threads(sizing)
              + " and a queue of "
              + sizing.queueCapacity()
              + ", and shed load with a longest wait of "
              + Units.time(requireNonNull(sizing.waitBound()).nanos())
              + ".");
      panel.points.addAll(text.findings(choice));
      // A page shows each command on one line.
      panel.commands.add(
          TuningText.snippet(sizing).stream().map(String::strip).collect(Collectors.joining()));
      panel.commands.addAll(TuningText.properties(sizing));
    }
    text.assessment().ifPresent(panel.lead::add);
    if (text.hasComparison()) {
      panel.tables.add(table(text.comparison()));
      panel.notes.add(TrialTable.LEGEND);
    }
    tuning.warnings().forEach(warning -> panel.points.add("Warning: " + warning));
    return panel;
  }

  private Panel curve() {
    Goal goal = tuning.goal;
    List<Double> rates =
        Stream.of(goal.withHeadroom().rate(), goal.traffic().rate()).distinct().toList();
    List<Trial> shown =
        tuning.trials.stream()
            .filter(t -> t.plan().purpose() != TrialPlan.Purpose.CURRENT)
            .filter(t -> !t.isVoid() && t.p99Nanos() != null && rates.contains(t.rate()))
            .toList();
    List<Integer> sizes = shown.stream().map(Trial::threads).distinct().sorted().toList();
    Panel panel = new Panel("");
    if (sizes.size() < 2) {
      panel.lead.add("Too few sizes were measured to draw a curve.");
      return panel;
    }
    SortedMap<Double, String> ticks = new TreeMap<>();
    for (int size : sizes) {
      boolean hasRoom =
          ticks.isEmpty()
              || size - ticks.lastKey() > (sizes.get(sizes.size() - 1) - sizes.get(0)) / 14.0;
      if (hasRoom) {
        ticks.put((double) size, String.valueOf(size));
      }
    }
    ticks.putIfAbsent(sizes.get(sizes.size() - 1).doubleValue(), "");
    LineChart chart =
        new LineChart("threads", ticks, new Axis("arrival to completion", true, Units::time));
    for (double rate : rates) {
      chart.line("p99 at " + Units.perSecond(rate), points(shown, rate, Trial::p99Nanos));
    }
    chart.line(
        "p50 at " + Units.perSecond(rates.get(0)), points(shown, rates.get(0), Trial::p50Nanos));
    double line = (double) goal.p99Nanos();
    chart.line("goal", new TreeMap<>(Map.of(ticks.firstKey(), line, ticks.lastKey(), line)));
    panel.charts.addAll(
        chart.draw(
            "The latency of tasks that completed, in the worst trial of each size. Lower is better."
                + " A pool that is too small also rejects tasks, which the table below shows."));
    return panel;
  }

  private static SortedMap<Double, Double> points(
      List<Trial> trials, double rate, Function<Trial, @Nullable Long> figure) {
    SortedMap<Double, Double> points = new TreeMap<>();
    for (Trial trial : trials) {
      if (trial.rate() == rate) {
        double nanos = requireNonNull(figure.apply(trial)).doubleValue();
        points.merge((double) trial.threads(), nanos, Math::max);
      }
    }
    return points;
  }

  private Panel trials() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        TrialTable.row(
            List.of("Purpose", "size", "queue", "wait bound", "rate", "tasks"), TrialTable.HEAD));
    for (Trial trial : tuning.trials) {
      TrialPlan plan = trial.plan();
      WaitBound bound = plan.sizing().waitBound();
      List<String> setUp =
          List.of(
              plan.purpose().label,
              Units.threads(plan.sizing()),
              Units.queue(plan.sizing()),
              bound == null ? "none" : Units.time(bound.nanos()),
              Units.perSecond(trial.rate()),
              String.valueOf(trial.tasks()));
      rows.add(TrialTable.row(setUp, TrialTable.cells(trial)));
    }
    Panel panel = new Panel("");
    panel.tables.add(table(rows));
    return panel;
  }

  private static Panel method() {
    Machine machine = Machine.current();
    Panel panel = new Panel("");
    panel.lead.add(machine.hardware() + ". " + machine.runtime() + ".");
    panel.points.add(
        "Each trial has a new pool and new random arrivals. Tasks are sent on schedule whatever the"
            + " pool does, and their latency counts from the planned arrival.");
    panel.points.add("CPU is that of the pool's workers. The sender shares the cores with them.");
    panel.points.add(
        "The figures hold for this machine, with nothing else running. Trials last seconds, so they"
            + " miss what happens only once in minutes.");
    return panel;
  }

  private static Section section(String title, Panel panel) {
    return new Section(title, Section.Display.PART, List.of(panel));
  }

  private static Table table(List<List<String>> rows) {
    List<List<Cell>> cells = rows.stream().map(row -> row.stream().map(Cell::of).toList()).toList();
    return new Table(cells.get(0), cells.subList(1, cells.size()));
  }
}
