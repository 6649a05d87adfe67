package dev.millrace.adapt;

import dev.millrace.engine.bound.TimeBounds;

/**
 * What a builder says about steering.
 *
 * @param bounds the first bounds in time
 * @param autoSize whether the pool sizes itself
 */
public record SteeringConfig(TimeBounds bounds, boolean autoSize) {}
