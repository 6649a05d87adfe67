package dev.millrace.toolkit.chart;

import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;

/**
 * Marks only some points of a dense line, and other ones for each series, so that none is hidden.
 */
@SuppressWarnings("serial") // Never serialized.
final class SparseMarkRenderer extends XYLineAndShapeRenderer {
  private final int every;

  SparseMarkRenderer(int every) {
    this.every = every;
  }

  @Override
  public boolean getItemShapeVisible(int series, int item) {
    // A legend asks about item 0, and must show the mark.
    return item == 0 || item % every == (series * every / Palette.SERIES.size()) % every;
  }
}
