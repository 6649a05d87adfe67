package dev.millrace.toolkit.chart;

import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;

/** Distinguishes series in three ways: by colour, by marker and by dash pattern. */
final class SeriesStyle {
  private static final List<Shape> MARKS =
      List.of(
          new Ellipse2D.Double(-4, -4, 8, 8),
          ShapeUtils.createDiamond(4.5f),
          new Rectangle2D.Double(-3.5, -3.5, 7, 7),
          ShapeUtils.createUpTriangle(4),
          ShapeUtils.createDownTriangle(4),
          ShapeUtils.createDiagonalCross(3, 0.8f),
          ShapeUtils.createRegularCross(4.5f, 1.2f));

  private SeriesStyle() {}

  static void assign(XYLineAndShapeRenderer renderer, int series) {
    renderer.setSeriesPaint(series, Palette.SERIES.get(series).color());
    renderer.setSeriesShape(series, MARKS.get(series));
    renderer.setSeriesStroke(
        series, series == 0 ? new BasicStroke(2) : dashed(1.5f, 2 + 3 * (series % 3)));
    renderer.setDrawOutlines(false);
  }

  static BasicStroke dashed(float width, int dash) {
    return new BasicStroke(
        width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {dash, 3}, 0);
  }
}
