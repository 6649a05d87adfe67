package dev.millrace.bench.workload;

/** How widely the presets run a case. Each level includes those before it. */
public enum Reach {
  /** {@code full} runs it for Millrace, the baseline and the closest peers. */
  CLOSEST_PEERS,
  /** {@code full} runs it for every contender. */
  EVERYONE,
  /** {@code quick} runs it too. */
  QUICK,
  /** {@code quick} enters the baseline twice here. */
  QUICK_WITH_NOISE;

  /** Returns whether this reaches as far as the other. */
  public boolean covers(Reach other) {
    return compareTo(other) >= 0;
  }
}
