package dev.millrace.toolkit.chart;

import dev.millrace.toolkit.Abbreviations;
import dev.millrace.toolkit.Text;
import java.awt.font.FontRenderContext;
import java.util.List;

/** Fits text into a chart. */
final class Labels {
  /** How much wider text can be in a browser that lacks the font. */
  static final double WIDER_FONT = 1.14;

  /** The room across a chart, less a legend's key. */
  static final double WHOLE_WIDTH = (SvgCanvas.WIDTH - 30) / WIDER_FONT;

  private static final FontRenderContext FRACTIONAL = new FontRenderContext(null, true, true);

  private Labels() {}

  /** Returns labels that stand together, each no wider than this, and still told apart. */
  static List<String> fitted(List<String> labels, double width) {
    return Abbreviations.of(
        labels.stream().map(Text::plain).toList(), label -> widthOf(label) <= width);
  }

  /** Returns text cut to what fits across a chart. */
  static String fitted(String text) {
    return fitted(List.of(text), WHOLE_WIDTH).get(0);
  }

  static double widthOf(String text) {
    return SvgCanvas.FONT.getStringBounds(text, FRACTIONAL).getWidth();
  }
}
