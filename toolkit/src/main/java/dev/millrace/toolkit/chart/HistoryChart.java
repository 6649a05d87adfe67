package dev.millrace.toolkit.chart;

import java.awt.BasicStroke;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Ratios with their intervals over a sequence of runs, with a mark at each step. */
public final class HistoryChart {
  private static final int MOST_LABELS = 4;
  private static final int WIDEST_LABEL = 80;

  /** Intervals are cut this many times beyond the estimates, so that one cannot flatten a line. */
  private static final double REACH = 1.5;

  private record Point(int run, double value, double low, double high, boolean joined) {}

  private record Mark(double at, String label) {}

  private record Series(String name, List<Point> points, List<Mark> marks) {}

  private final String across;
  private final List<String> runs;
  private final Axis axis;
  private final Map<String, Series> series = new LinkedHashMap<>();
  private Series current = new Series("", List.of(), List.of());
  private boolean joined;

  /** Begins a chart of runs with these names, which are evenly spaced and numbered from 0. */
  public HistoryChart(String across, List<String> runs, Axis axis) {
    this.across = across;
    this.runs = runs;
    this.axis = axis;
  }

  /** Begins a line. Lines of one name look alike, but are not joined. The name may be empty. */
  public void line(String name) {
    current =
        series.computeIfAbsent(name, any -> new Series(name, new ArrayList<>(), new ArrayList<>()));
    joined = false;
  }

  /** Adds a later run's estimate to the line, with the ends of its interval. */
  public void point(int run, double value, double low, double high) {
    current.points.add(new Point(run, value, low, high, joined));
    joined = true;
  }

  /** Marks a step of the line between two runs. */
  public void step(int before, int after, String label) {
    current.marks.add(new Mark((before + after) / 2.0, label));
  }

  /** Draws as many charts as it takes to tell the names apart. Each line must have a point. */
  public List<Chart> draw(String caption) {
    List<Series> all = List.copyOf(series.values());
    List<Chart> charts = new ArrayList<>();
    Scale own = scale();
    for (int from = 0; from < all.size(); from += Palette.SERIES.size()) {
      List<Series> drawn = all.subList(from, Math.min(all.size(), from + Palette.SERIES.size()));
      int height = all.size() == 1 ? 240 : 270;
      charts.add(
          new Chart(caption, own, scale -> SvgCanvas.draw(plot(drawn, scale), caption, height)));
    }
    return charts;
  }

  private Scale scale() {
    List<Point> points = series.values().stream().flatMap(each -> each.points.stream()).toList();
    var values = points.stream().mapToDouble(Point::value).summaryStatistics();
    var ends =
        points.stream()
            .flatMapToDouble(each -> DoubleStream.of(each.low, each.high))
            .summaryStatistics();
    return new Scale(
        axis.title() + " over time",
        Math.max(values.getMin() / REACH, ends.getMin()),
        Math.min(values.getMax() * REACH, ends.getMax()),
        0);
  }

  private XYPlot plot(List<Series> drawn, Scale scale) {
    FixedTickAxis values = axis.covering(scale);
    // Room for the marks' labels.
    values.setUpperBound(values.getUpperBound() + 0.15 * values.getRange().getLength());
    XYPlot plot = new XYPlot(lines(drawn), runAxis(), values, lineRenderer(drawn));
    plot.setDomainGridlinesVisible(false);
    plot.setDataset(1, intervals(drawn, scale.low(), scale.high()));
    plot.setRenderer(1, intervalRenderer(drawn.size()));
    plot.addRangeMarker(
        new ValueMarker(axis.position(1), Palette.TEXT.color(), SeriesStyle.dashed(1, 4)),
        Layer.BACKGROUND);
    int count = 0;
    for (int i = 0; i < drawn.size(); i++) {
      for (Mark mark : drawn.get(i).marks) {
        Palette colour = drawn.size() == 1 ? Palette.ORANGE : Palette.SERIES.get(i);
        plot.addDomainMarker(marker(mark, colour, count++ % 2), Layer.BACKGROUND);
      }
    }
    return plot;
  }

  private XYSeriesCollection lines(List<Series> drawn) {
    XYSeriesCollection data = new XYSeriesCollection();
    for (Series each : drawn) {
      XYSeries line = new XYSeries(data.getSeriesCount(), /* autoSort= */ false);
      for (Point point : each.points) {
        if (!point.joined) {
          line.add(point.run, null);
        }
        line.add(point.run, axis.position(point.value));
      }
      data.addSeries(line);
    }
    return data;
  }

  private YIntervalSeriesCollection intervals(List<Series> drawn, double least, double most) {
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    for (Series each : drawn) {
      YIntervalSeries bars = new YIntervalSeries(data.getSeriesCount());
      for (Point point : each.points) {
        bars.add(
            point.run,
            axis.position(point.value),
            axis.position(Math.max(least, point.low)),
            axis.position(Math.min(most, point.high)));
      }
      data.addSeries(bars);
    }
    return data;
  }

  /** Counts back from the latest run, which always has its label. */
  private FixedTickAxis runAxis() {
    Map<Double, String> ticks = new TreeMap<>();
    List<String> labels = Labels.fitted(runs, WIDEST_LABEL);
    int every = (runs.size() + MOST_LABELS - 1) / MOST_LABELS;
    for (int run = runs.size() - 1; run >= 0; run -= every) {
      ticks.put((double) run, labels.get(run));
    }
    double margin = runs.size() * 0.05;
    return new FixedTickAxis(across, -margin, runs.size() - 1 + margin, ticks);
  }

  private static XYLineAndShapeRenderer lineRenderer(List<Series> drawn) {
    XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setLegendItemLabelGenerator((data, i) -> Labels.fitted(drawn.get(i).name));
    for (int i = 0; i < drawn.size(); i++) {
      SeriesStyle.assign(renderer, i);
      renderer.setSeriesShape(
          i,
          AffineTransform.getScaleInstance(0.7, 0.7)
              .createTransformedShape(renderer.getSeriesShape(i)));
      renderer.setSeriesVisibleInLegend(i, !drawn.get(i).name.isEmpty());
    }
    return renderer;
  }

  private static XYErrorRenderer intervalRenderer(int count) {
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setCapLength(0);
    renderer.setErrorStroke(new BasicStroke(1));
    renderer.setDefaultShapesVisible(false);
    renderer.setDefaultSeriesVisibleInLegend(false);
    for (int i = 0; i < count; i++) {
      renderer.setSeriesPaint(i, Palette.SERIES.get(i).color());
    }
    return renderer;
  }

  /** Neighbours' labels go on alternate lines, and after the mark if there is room. */
  private ValueMarker marker(Mark mark, Palette colour, int line) {
    ValueMarker marker = new ValueMarker(mark.at, colour.color(), new BasicStroke(1.5f));
    boolean left = mark.at > (runs.size() - 1) * 0.85;
    marker.setAlpha(1);
    marker.setLabel(Labels.fitted(mark.label));
    marker.setLabelFont(SvgCanvas.FONT);
    marker.setLabelPaint(colour.color());
    marker.setLabelBackgroundColor(Palette.BACKGROUND.color());
    marker.setLabelOffset(new RectangleInsets(14 * line, 7, 0, 7));
    marker.setLabelAnchor(left ? RectangleAnchor.TOP_LEFT : RectangleAnchor.TOP_RIGHT);
    marker.setLabelTextAnchor(left ? TextAnchor.TOP_RIGHT : TextAnchor.TOP_LEFT);
    return marker;
  }
}
