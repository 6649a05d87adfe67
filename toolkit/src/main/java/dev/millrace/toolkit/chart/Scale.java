package dev.millrace.toolkit.chart;

/**
 * What places a figure in a chart. Charts that have the same scale can be compared by eye.
 *
 * @param quantity the same for all charts that may share a scale
 * @param low the least figure that the axis must reach
 * @param high the greatest
 * @param labelWidth the room that the labels of rows need, which the axis cannot have
 */
record Scale(String quantity, double low, double high, double labelWidth) {
  /** Returns the scale that suits the charts of both. */
  Scale with(Scale other) {
    return new Scale(
        quantity,
        Math.min(low, other.low),
        Math.max(high, other.high),
        Math.max(labelWidth, other.labelWidth));
  }
}
