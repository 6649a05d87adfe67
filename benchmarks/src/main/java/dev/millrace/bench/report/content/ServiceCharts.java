package dev.millrace.bench.report.content;

import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.toolkit.chart.Axis;
import dev.millrace.toolkit.chart.Chart;
import dev.millrace.toolkit.chart.LineChart;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The course of a service case over time. It shows one round, since a mean would hide swings. */
final class ServiceCharts {
  /** A level line gets this many points in a phase, so that it steps where the phase ends. */
  private static final int LEVEL_POINTS = 32;

  private ServiceCharts() {}

  static List<Chart> of(ServiceResult result) {
    if (!result.sizing()) {
      return draw(
          result,
          axis("Answers in time, a second", false),
          Timeline.Point::perSecond,
          "Answers in time a second, in the first round.");
    }
    List<Chart> charts =
        new ArrayList<>(
            draw(
                result,
                axis("Tasks a second", false),
                Timeline.Point::perSecond,
                "Throughput over time, in the first round."));
    charts.addAll(
        draw(
            result,
            axis("Threads", true),
            point -> Math.max(1, point.threads()),
            "Threads over time, in the first round. Logarithmic scale."));
    return charts;
  }

  private static List<Chart> draw(
      ServiceResult result, Axis axis, ToDoubleFunction<Timeline.Point> figure, String caption) {
    SortedMap<Double, String> ends = new TreeMap<>();
    double end = 0;
    for (Timeline.Phase phase : result.phases()) {
      // A rest is too short for a tick of its own.
      end += phase.restSeconds() + phase.seconds();
      ends.put(end, phase.name());
    }
    LineChart chart = LineChart.ofPhases(ends, axis);
    result
        .timelines()
        .forEach(
            (contender, rounds) ->
                chart.line(PoolNames.of(contender), line(rounds.get(0), figure)));
    return chart.draw(caption);
  }

  private static SortedMap<Double, Double> line(
      Timeline timeline, ToDoubleFunction<Timeline.Point> figure) {
    SortedMap<Double, Double> line = new TreeMap<>();
    for (Timeline.Point point :
        timeline.points().isEmpty() ? levels(timeline) : timeline.points()) {
      line.put(point.second(), figure.applyAsDouble(point));
    }
    return line;
  }

  private static List<Timeline.Point> levels(Timeline timeline) {
    List<Timeline.Point> points = new ArrayList<>();
    double start = 0;
    for (Timeline.Phase phase : timeline.phases()) {
      for (int i = 0; i < LEVEL_POINTS; i++) {
        double second = start + phase.seconds() * (i + 0.5) / LEVEL_POINTS;
        points.add(new Timeline.Point(second, phase.perSecond(), phase.threads()));
      }
      start += phase.seconds();
    }
    return points;
  }

  private static Axis axis(String title, boolean logarithmic) {
    return new Axis(title, logarithmic, value -> String.format(Locale.ROOT, "%,.0f", value));
  }
}
