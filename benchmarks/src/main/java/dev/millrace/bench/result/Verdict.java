package dev.millrace.bench.result;

import java.util.Locale;

/** What a ratio's interval allows one to say. */
public enum Verdict {
  /** The whole interval is above 1, and it is not {@link #SAME}. */
  FASTER,
  /** The whole interval is below 1, and it is not {@link #SAME}. */
  SLOWER,
  /** The whole interval is within 5% of 1. */
  SAME,
  /** The interval holds both 1 and a difference that would matter. */
  INCONCLUSIVE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
