package dev.millrace.toolkit.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Named lines. More than can be told apart are spread over several charts, on the same scale. */
public final class LineChart {
  private static final int MOST_STEP_LABELS = 6;
  private static final int MARKS_OVER_TIME = 6;

  /**
   * An interval from two forks can span decades, and would flatten the lines. It is cut off here.
   */
  private static final double MOST_BEYOND_POINTS = 2;

  private final String across;
  private final SortedMap<Double, String> ticks;
  private final Axis axis;
  private final SortedMap<Double, String> phaseNames = new TreeMap<>();
  private final List<Line> lines = new ArrayList<>();

  /**
   * The interval of a point.
   *
   * @param low its lower end
   * @param high its upper end
   */
  public record Range(double low, double high) {}

  private record Line(String name, SortedMap<Double, Double> points, Map<Double, Range> ranges) {}

  /** Begins a chart that has these ticks from left to right, at least two. */
  public LineChart(String across, SortedMap<Double, String> ticks, Axis axis) {
    this.across = across;
    this.ticks = ticks;
    this.axis = axis;
  }

  /** Begins a chart whose steps are evenly spaced, and numbered from 0. */
  public static LineChart ofSteps(String across, List<String> steps, Axis axis) {
    SortedMap<Double, String> ticks = new TreeMap<>();
    int every = (steps.size() + MOST_STEP_LABELS - 1) / MOST_STEP_LABELS;
    for (int step = 0; step < steps.size(); step++) {
      ticks.put((double) step, step % every == 0 ? steps.get(step) : "");
    }
    return new LineChart(across, ticks, axis);
  }

  /** Begins a chart over time, given each phase's name by the second at which it ends. */
  public static LineChart ofPhases(SortedMap<Double, String> phases, Axis axis) {
    SortedMap<Double, String> ticks = new TreeMap<>(Map.of(0.0, "0"));
    LineChart chart = new LineChart("seconds", ticks, axis);
    phases.forEach(
        (end, name) -> {
          chart.phaseNames.put((ticks.lastKey() + end) / 2, name);
          ticks.put(end, String.valueOf(Math.round(end)));
        });
    return chart;
  }

  /** Adds a line, unless it has fewer than two points. */
  public void line(String name, SortedMap<Double, Double> points) {
    line(name, points, Map.of());
  }

  /** Does the same, with the intervals of those points that have one. */
  public void line(String name, SortedMap<Double, Double> points, Map<Double, Range> ranges) {
    if (points.size() > 1) {
      lines.add(new Line(name, points, ranges));
    }
  }

  /** Draws as many charts as the lines need, which may be none. */
  public List<Chart> draw(String caption) {
    List<Chart> charts = new ArrayList<>();
    if (!lines.isEmpty()) {
      Scale own = scale();
      List<String> names =
          Labels.fitted(lines.stream().map(Line::name).toList(), Labels.WHOLE_WIDTH);
      for (int from = 0; from < lines.size(); from += Palette.SERIES.size()) {
        int to = Math.min(lines.size(), from + Palette.SERIES.size());
        List<Line> drawn = lines.subList(from, to);
        List<String> legend = names.subList(from, to);
        charts.add(new Chart(caption, own, scale -> draw(drawn, legend, scale, caption)));
      }
    }
    return charts;
  }

  private String draw(List<Line> drawn, List<String> legend, Scale scale, String caption) {
    XYSeriesCollection data = new XYSeriesCollection();
    XYLineAndShapeRenderer renderer = new SparseMarkRenderer(pointsPerMark(drawn));
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setLegendItemLabelGenerator((all, series) -> legend.get(series));
    for (Line line : drawn) {
      XYSeries series = new XYSeries(data.getSeriesCount());
      line.points().forEach((x, y) -> series.add(x.doubleValue(), axis.position(y)));
      SeriesStyle.assign(renderer, data.getSeriesCount());
      data.addSeries(series);
    }
    double margin = (ticks.lastKey() - ticks.firstKey()) * 0.05;
    FixedTickAxis steps =
        new FixedTickAxis(across, ticks.firstKey() - margin, ticks.lastKey() + margin, ticks);
    XYPlot plot = new XYPlot(data, steps, axis.covering(scale), renderer);
    addIntervals(plot, drawn, scale);
    if (!phaseNames.isEmpty()) {
      plot.setDomainAxis(
          1, new FixedTickAxis("", steps.getLowerBound(), steps.getUpperBound(), phaseNames));
    }
    boolean longNames = drawn.stream().anyMatch(line -> line.name().length() > 20);
    return SvgCanvas.draw(plot, caption, 290 + (longNames ? 20 : 7) * drawn.size());
  }

  private void addIntervals(XYPlot plot, List<Line> drawn, Scale scale) {
    for (int series = 0; series < drawn.size(); series++) {
      // Each line's bars stand a little to the side, so that none hides another.
      double shift = 0.02 * (series - (drawn.size() - 1) / 2.0);
      Color color = Palette.SERIES.get(series).color();
      drawn
          .get(series)
          .ranges()
          .forEach(
              (x, range) ->
                  plot.addAnnotation(
                      new XYLineAnnotation(
                          x + shift,
                          axis.position(Math.max(scale.low(), range.low())),
                          x + shift,
                          axis.position(Math.min(scale.high(), range.high())),
                          new BasicStroke(1.5f),
                          color),
                      /* notify= */ false));
    }
  }

  private int pointsPerMark(List<Line> drawn) {
    int most = drawn.stream().mapToInt(line -> line.points().size()).max().orElse(0);
    return phaseNames.isEmpty() ? 1 : Math.max(1, most / MARKS_OVER_TIME);
  }

  private Scale scale() {
    var all =
        lines.stream()
            .flatMap(line -> line.points().values().stream())
            .mapToDouble(Double::doubleValue)
            .summaryStatistics();
    var ends =
        lines.stream()
            .flatMap(line -> line.ranges().values().stream())
            .flatMapToDouble(range -> DoubleStream.of(range.low(), range.high()))
            .summaryStatistics();
    return new Scale(
        axis.title() + " by " + across,
        Math.min(all.getMin(), Math.max(ends.getMin(), all.getMin() / MOST_BEYOND_POINTS)),
        Math.max(all.getMax(), Math.min(ends.getMax(), all.getMax() * MOST_BEYOND_POINTS)),
        0);
  }
}
