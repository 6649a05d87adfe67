package dev.millrace.toolkit.chart;

import java.awt.BasicStroke;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Estimates with their intervals, a row for each label, over the observations behind them. */
public final class DotChart {
  /** A longer label goes above its row, where it has the whole width. */
  private static final int LONGEST_LABEL_BESIDE = 22;

  private final Axis axis;
  private final List<String> seriesNames;
  private final List<String> labels = new ArrayList<>();
  private final YIntervalSeriesCollection estimates = new YIntervalSeriesCollection();
  private final XYSeries observations = new XYSeries(0, /* autoSort= */ false);
  private final DoubleStream.Builder figures = DoubleStream.builder();
  private OptionalDouble reference = OptionalDouble.empty();

  /** Begins a chart. Each row has one estimate, or else one for each series named here. */
  public DotChart(Axis axis, String... seriesNames) {
    this.axis = axis;
    this.seriesNames = List.of(seriesNames);
    for (int i = 0; i < Math.max(1, seriesNames.length); i++) {
      estimates.addSeries(new YIntervalSeries(i));
    }
  }

  /** Begins the next row. */
  public void row(String label) {
    labels.add(label);
  }

  /** Adds an estimate to the row, with the ends of its interval. */
  public void estimate(int series, double value, double low, double high) {
    double offset =
        seriesNames.isEmpty()
            ? 0
            : (seriesNames.size() > 2 ? 0.28 : 0.36) * (series - (seriesNames.size() - 1) / 2.0);
    estimates.getSeries(series).add(labels.size() - 1 + offset, at(value), at(low), at(high));
  }

  /** Adds an observation, just under the row's estimate. */
  public void observation(double value) {
    observations.add(labels.size() - 1 + 0.28, at(value), /* notify= */ false);
  }

  /** Draws a line across all rows. */
  public void reference(double value) {
    reference = OptionalDouble.of(at(value));
  }

  /** Draws the chart, which must have an estimate. */
  public Chart draw(String caption) {
    boolean beside = labels.stream().allMatch(label -> label.length() <= LONGEST_LABEL_BESIDE);
    FixedTickAxis values = axis.covering(figures.build());
    XYPlot plot = new XYPlot(estimates, rows(beside), values, estimateRenderer());
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setDomainGridlinesVisible(beside);
    plot.setDataset(1, new XYSeriesCollection(observations));
    plot.setRenderer(1, observationRenderer());
    reference.ifPresent(
        at ->
            plot.addRangeMarker(
                new ValueMarker(at, Palette.TEXT.color(), SeriesStyle.dashed(1, 4)),
                Layer.BACKGROUND));
    for (int row = 0; !beside && row < labels.size(); row++) {
      plot.addAnnotation(above(row, values.getLowerBound()), /* notify= */ false);
    }
    int frame = seriesNames.isEmpty() ? 62 : 86 + 20 * (seriesNames.size() - 2);
    return SvgCanvas.draw(
        plot,
        caption,
        frame + labels.size() * (beside ? 26 : 40) * Math.max(2, seriesNames.size()) / 2);
  }

  private double at(double value) {
    figures.add(value);
    return axis.position(value);
  }

  private FixedTickAxis rows(boolean beside) {
    Map<Double, String> ticks = new TreeMap<>();
    for (int row = 0; beside && row < labels.size(); row++) {
      ticks.put((double) row, labels.get(row));
    }
    FixedTickAxis rows = new FixedTickAxis("", beside ? -0.5 : -0.65, labels.size() - 0.5, ticks);
    rows.setInverted(true);
    return rows;
  }

  private XYTextAnnotation above(int row, double start) {
    XYTextAnnotation label =
        new XYTextAnnotation(
            SvgCanvas.label(labels.get(row)), row - (seriesNames.size() > 2 ? 0.48 : 0.36), start);
    label.setFont(SvgCanvas.FONT);
    label.setPaint(Palette.TEXT.color());
    label.setTextAnchor(TextAnchor.CENTER_LEFT);
    return label;
  }

  private XYErrorRenderer estimateRenderer() {
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setCapLength(0);
    renderer.setErrorStroke(new BasicStroke(2));
    renderer.setDefaultSeriesVisibleInLegend(!seriesNames.isEmpty());
    renderer.setLegendItemLabelGenerator(
        (data, series) -> SvgCanvas.label(seriesNames.get(series)));
    for (int series = 0; series < estimates.getSeriesCount(); series++) {
      SeriesStyle.assign(renderer, series);
    }
    return renderer;
  }

  private static XYLineAndShapeRenderer observationRenderer() {
    XYLineAndShapeRenderer renderer =
        new XYLineAndShapeRenderer(/* lines= */ false, /* shapes= */ true);
    renderer.setSeriesPaint(0, Palette.FAINT.color());
    renderer.setSeriesShape(0, new Ellipse2D.Double(-2, -2, 4, 4));
    renderer.setDrawOutlines(false);
    renderer.setDefaultSeriesVisibleInLegend(false);
    return renderer;
  }
}
