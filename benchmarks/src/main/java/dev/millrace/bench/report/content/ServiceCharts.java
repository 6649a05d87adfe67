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
import java.util.stream.Stream;

/** The course of a service case over time. It shows one round, since a mean would hide swings. */
final class ServiceCharts {
  /** A level line gets this many points in a phase, so that it steps where the phase ends. */
  private static final int LEVEL_POINTS = 32;

  private ServiceCharts() {}

  static List<Chart> of(ServiceResult result) {
    return (result.sizing()
            ? Stream.of(throughput(result), threads(result))
            : Stream.of(answers(result), waits(result)))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Chart> answers(ServiceResult result) {
    return draw(
        result,
        axis("Answers in time, a second", false),
        Timeline.Point::perSecond,
        "Answers in time a second, in the first round.");
  }

  private static List<Chart> waits(ServiceResult result) {
    return draw(
        result,
        axis("Median wait, in ms", true),
        point -> point.waitMillis() == null ? Double.NaN : Math.max(1, point.waitMillis()),
        "The median wait of the tasks that started, late ones included, in the first round. Logarithmic scale, with shorter waits drawn at 1 ms.");
  }

  private static List<Chart> throughput(ServiceResult result) {
    return draw(
        result,
        axis("Tasks a second", false),
        Timeline.Point::perSecond,
        "Throughput over time, in the first round.");
  }

  private static List<Chart> threads(ServiceResult result) {
    return draw(
        result,
        axis("Threads", true),
        point -> Math.max(1, point.threads()),
        "Threads over time, in the first round. Logarithmic scale.");
  }

  /** A point whose figure is NaN is left out. */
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
    line.values().removeIf(value -> value.isNaN());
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
