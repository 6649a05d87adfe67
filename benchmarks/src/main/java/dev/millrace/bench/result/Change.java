package dev.millrace.bench.result;

import java.util.Optional;

/**
 * One figure, before and after.
 *
 * @param label what it measures
 * @param before the old side's forks
 * @param after the new side's
 * @param ratio the new speed over the old
 * @param significant whether Welch's test finds a difference, after Holm's correction
 */
public record Change(String label, Sample before, Sample after, Ratio ratio, boolean significant) {

  /** Returns the interval's verdict, but faster or slower only if that survives the correction. */
  public Optional<Verdict> verdict() {
    return ratio
        .verdict()
        .map(verdict -> significant || verdict == Verdict.SAME ? verdict : Verdict.INCONCLUSIVE);
  }

  /** Returns whether it is significant, and takes more than this fraction longer than it did. */
  public boolean regression(double threshold) {
    return significant && 1 / ratio.estimate() > 1 + threshold;
  }
}
