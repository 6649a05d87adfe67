package dev.millrace.toolkit.chart;

import java.awt.BasicStroke;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Estimates with their intervals, a row for each label, over the observations behind them. */
public final class DotChart {
  /** A wider label goes above its row, where it has the whole width. */
  private static final int WIDEST_LABEL_BESIDE = 175;

  private static final int LABEL_MARGIN = 4;
  private static final int SERIES_HEIGHT = 14;

  private record Estimate(int row, int series, double value, double low, double high) {}

  private final Axis axis;
  private final List<String> seriesNames;
  private final DoubleFunction<String> figureFormat;
  private final List<String> labels = new ArrayList<>();
  private final Map<Integer, String> headings = new TreeMap<>();
  private final List<Estimate> estimates = new ArrayList<>();
  private final XYSeries observations = new XYSeries(0, /* autoSort= */ false);
  private final DoubleSummaryStatistics figures = new DoubleSummaryStatistics();
  private OptionalDouble reference = OptionalDouble.empty();

  /** Begins a chart that has one estimate in each row. */
  public DotChart(Axis axis) {
    this(axis, List.of(), axis.format());
  }

  /**
   * Begins a chart whose rows have up to one estimate of each series, with its figure beside it.
   */
  public DotChart(Axis axis, List<String> seriesNames, DoubleFunction<String> figureFormat) {
    this.axis = axis;
    this.seriesNames = seriesNames;
    this.figureFormat = figureFormat;
  }

  /** Begins a group of rows. */
  public void heading(String text) {
    headings.put(labels.size(), text);
    labels.add("");
  }

  /** Begins the next row. */
  public void row(String label) {
    labels.add(label);
  }

  /** Adds an estimate to the row, with the ends of its interval. */
  public void estimate(int series, double value, double low, double high) {
    DoubleStream.of(value, low, high).forEach(figures);
    estimates.add(new Estimate(labels.size() - 1, series, value, low, high));
  }

  /** Adds an observation, just under the row's estimate. */
  public void observation(double value) {
    figures.accept(value);
    observations.add(labels.size() - 1 + 0.28, axis.position(value), /* notify= */ false);
  }

  /** Draws a line across all rows. */
  public void reference(double value) {
    figures.accept(value);
    reference = OptionalDouble.of(axis.position(value));
  }

  /** Draws the chart, which must have an estimate. */
  public Chart draw(String caption) {
    List<String> fitted = Labels.fitted(labels, Labels.WHOLE_WIDTH);
    double widest = fitted.stream().mapToDouble(Labels::widthOf).max().orElse(0);
    return new Chart(
        caption,
        new Scale(axis.title(), figures.getMin(), figures.getMax(), widest),
        scale -> draw(fitted, scale, caption));
  }

  private String draw(List<String> fitted, Scale scale, String caption) {
    boolean beside = scale.labelWidth() <= WIDEST_LABEL_BESIDE;
    int rowHeight = (seriesNames.isEmpty() ? 26 : 2 * SERIES_HEIGHT + 4) + (beside ? 0 : 14);
    FixedTickAxis rows = rows(beside ? fitted : List.of(), scale);
    FixedTickAxis values = axis.covering(scale, widthBeside(rows.getFixedDimension()));
    XYPlot plot = new XYPlot(intervals(rowHeight), rows, values, estimateRenderer());
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setDomainGridlinesVisible(beside && seriesNames.isEmpty());
    plot.setDataset(1, new XYSeriesCollection(observations));
    plot.setRenderer(1, observationRenderer());
    reference.ifPresent(
        at ->
            plot.addRangeMarker(
                new ValueMarker(at, Palette.TEXT.color(), SeriesStyle.dashed(1, 4)),
                Layer.BACKGROUND));
    if (!seriesNames.isEmpty()) {
      addFigures(plot, values, rowHeight);
      addRules(plot, beside ? 0.5 : 0.36);
    }
    for (int row = 0; !beside && row < fitted.size(); row++) {
      write(
          plot,
          fitted.get(row),
          row - (seriesNames.isEmpty() ? 0.36 : 0.46),
          values.getLowerBound());
    }
    addHeadings(plot, values, rows.getFixedDimension());
    int frame = 62 + 12 * seriesNames.size();
    return SvgCanvas.draw(plot, caption, frame + labels.size() * rowHeight);
  }

  private YIntervalSeriesCollection intervals(int rowHeight) {
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    for (int i = 0; i < Math.max(1, seriesNames.size()); i++) {
      data.addSeries(new YIntervalSeries(i));
    }
    for (Estimate each : estimates) {
      data.getSeries(each.series)
          .add(
              place(each, rowHeight),
              axis.position(each.value),
              axis.position(each.low),
              axis.position(each.high));
    }
    return data;
  }

  /** The estimates of one row stand under each other. */
  private double place(Estimate estimate, int rowHeight) {
    List<Estimate> row = estimates.stream().filter(each -> each.row == estimate.row).toList();
    return estimate.row
        + (row.indexOf(estimate) - (row.size() - 1) / 2.0) * SERIES_HEIGHT / rowHeight;
  }

  /** A heading begins at the chart's left edge, on a band that hides the lines behind it. */
  private void addHeadings(XYPlot plot, FixedTickAxis values, double gutter) {
    double edge =
        values.getLowerBound() - values.getRange().getLength() * gutter / widthBeside(gutter);
    headings.forEach(
        (row, text) -> {
          IntervalMarker band =
              new IntervalMarker(
                  row == 0 ? -1 : row - 0.48, row + 0.48, Palette.BACKGROUND.color());
          band.setAlpha(1);
          band.setOutlinePaint(null);
          plot.addDomainMarker(band, Layer.FOREGROUND);
          write(plot, Labels.fitted(text), row + 0.15, edge)
              .setFont(SvgCanvas.FONT.deriveFont(Font.BOLD));
        });
  }

  private void addFigures(XYPlot plot, FixedTickAxis values, int rowHeight) {
    double gap = 0.03 * values.getRange().getLength();
    values.setUpperBound(values.getUpperBound() + 3 * gap);
    for (Estimate each : estimates) {
      XYTextAnnotation figure =
          write(
              plot,
              figureFormat.apply(each.value),
              place(each, rowHeight),
              axis.position(each.high) + gap);
      figure.setFont(SvgCanvas.FONT.deriveFont(12f));
      figure.setPaint(Palette.SERIES.get(each.series).color());
      figure.setBackgroundPaint(Palette.BACKGROUND.color());
    }
  }

  /** A line through a row would cross its figures, so the lines go between the rows. */
  private void addRules(XYPlot plot, double below) {
    for (int row = 0; row < labels.size(); row++) {
      plot.addDomainMarker(
          new ValueMarker(row + below, Palette.GRID.color(), new BasicStroke(1)), Layer.BACKGROUND);
    }
  }

  private FixedTickAxis rows(List<String> beside, Scale scale) {
    Map<Double, String> ticks = new TreeMap<>();
    beside.forEach(label -> ticks.put((double) ticks.size(), label));
    FixedTickAxis rows =
        new FixedTickAxis("", ticks.isEmpty() ? -0.65 : -0.5, labels.size() - 0.5, ticks);
    rows.setInverted(true);
    if (!ticks.isEmpty()) {
      double gutter = scale.labelWidth() * Labels.WIDER_FONT;
      rows.setFixedDimension(gutter + LABEL_MARGIN);
      rows.setTickLabelInsets(new RectangleInsets(0, gutter - scale.labelWidth(), 0, 0));
    }
    return rows;
  }

  private static double widthBeside(double gutter) {
    return SvgCanvas.WIDTH - SvgCanvas.INSETS.extendWidth(gutter);
  }

  private static XYTextAnnotation write(XYPlot plot, String text, double row, double start) {
    XYTextAnnotation label = new XYTextAnnotation(text, row, start);
    label.setFont(SvgCanvas.FONT);
    label.setPaint(Palette.TEXT.color());
    label.setTextAnchor(TextAnchor.CENTER_LEFT);
    plot.addAnnotation(label, /* notify= */ false);
    return label;
  }

  private XYErrorRenderer estimateRenderer() {
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDrawXError(false);
    renderer.setCapLength(0);
    renderer.setErrorStroke(new BasicStroke(2));
    renderer.setDefaultSeriesVisibleInLegend(!seriesNames.isEmpty());
    renderer.setLegendItemLabelGenerator((data, series) -> Labels.fitted(seriesNames.get(series)));
    for (int series = 0; series < Math.max(1, seriesNames.size()); series++) {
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
