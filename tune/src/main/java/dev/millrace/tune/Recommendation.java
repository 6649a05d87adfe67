package dev.millrace.tune;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The limits to use, and the evidence.
 *
 * @param confirmation the fresh trial of those limits, at the rate with headroom
 * @param comparison those limits and the two rules of thumb, at the stated rate
 * @param rateLimit where they stop meeting the goal
 * @param threadsWithoutHeadroom the fewest that met the goal at the stated rate, if that was found
 */
record Recommendation(
    Trial confirmation,
    List<Row> comparison,
    RateLimit rateLimit,
    @Nullable Integer threadsWithoutHeadroom) {

  /** One size. It has no trial if it is over the thread limit, or the budget had run out. */
  record Row(String name, Sizing sizing, @Nullable Trial trial) {}

  /** The highest rate that met the goal, and the trial above it that did not, if there was one. */
  record RateLimit(double metAt, @Nullable Trial above) {
    @Nullable Double missedAt() {
      return above == null || above.isVoid() ? null : above.rate();
    }
  }

  Sizing sizing() {
    return confirmation.plan().sizing();
  }
}
