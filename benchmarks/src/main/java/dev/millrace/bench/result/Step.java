package dev.millrace.bench.result;

/**
 * A change of level in a series of ratios.
 *
 * @param index the place in the series of the first ratio at the new level
 * @param factor the new level over the old, so below 1 is a loss
 */
public record Step(int index, double factor) {}
