package dev.millrace.bench.result;

import java.util.Optional;

/**
 * One figure, before and after.
 *
 * @param label what it measures
 * @param rows the rows that it comes from
 * @param before the old side's forks
 * @param after the new side's
 * @param ratio the new speed over the old
 * @param noise how many times noisier than a score such a figure is
 * @param significant whether the test finds a difference, after Holm's correction
 */
public record Change(
    String label,
    RowPair rows,
    Sample before,
    Sample after,
    Ratio ratio,
    double noise,
    boolean significant) {

  /**
   * Returns the interval's verdict, except that "faster" and "slower" must also survive Holm's
   * correction. If some forks have no score, the others can show a slowdown but cannot rule one
   * out.
   */
  public Optional<Verdict> verdict() {
    return ratio
        .verdict()
        .map(verdict -> significant || verdict == Verdict.SAME ? verdict : Verdict.INCONCLUSIVE)
        .filter(verdict -> verdict == Verdict.SLOWER || rows.obstacles().isEmpty());
  }

  /** Returns whether it is significant, and takes more than this fraction longer than it did. */
  public boolean regression(double threshold) {
    return significant && 1 / ratio.estimate() > 1 + threshold;
  }

  Change withSignificance(boolean significant) {
    return new Change(label, rows, before, after, ratio, noise, significant);
  }
}
