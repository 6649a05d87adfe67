package dev.millrace.toolkit.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** A drawn axis with given ticks. The library's own choice of ticks depends on the locale. */
@SuppressWarnings("serial") // Never serialized.
final class FixedTickAxis extends NumberAxis {
  private final Map<Double, String> ticks;

  FixedTickAxis(String title, double low, double high, Map<Double, String> ticks) {
    super(title.isEmpty() ? null : Labels.fitted(title));
    this.ticks = ticks;
    setRange(low, high);
    setAxisLineVisible(false);
    setTickMarksVisible(false);
    setLabelFont(SvgCanvas.FONT);
    setLabelPaint(Palette.FAINT.color());
    setTickLabelFont(SvgCanvas.FONT);
    setTickLabelPaint(Palette.TEXT.color());
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
    TextAnchor anchor = anchorAt(edge);
    List<NumberTick> drawn = new ArrayList<>();
    ticks.forEach(
        (at, text) -> drawn.add(new NumberTick(at, Labels.fitted(text), anchor, anchor, 0)));
    return drawn;
  }

  private static TextAnchor anchorAt(RectangleEdge edge) {
    if (edge.equals(RectangleEdge.TOP)) {
      return TextAnchor.BOTTOM_CENTER;
    }
    return edge.equals(RectangleEdge.BOTTOM) ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
  }
}
