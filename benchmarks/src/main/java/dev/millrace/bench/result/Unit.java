package dev.millrace.bench.result;

/** What a figure counts. Every time and rate is converted to one of the first two on reading. */
public enum Unit {
  /** Nanoseconds for one operation: lower is better. */
  NANOS,
  /** Operations in a second: higher is better. */
  PER_SECOND,
  /** Heap bytes for one operation. */
  BYTES,
  /** Events for one operation. */
  COUNT;

  /** Returns the figure as a cost, of which less is better. A rate becomes nanoseconds. */
  double cost(double value) {
    return this == PER_SECOND ? 1e9 / value : value;
  }
}
