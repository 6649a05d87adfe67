package dev.millrace.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * One pool's lead over a rival as the tasks get longer. It says only what the intervals bear out.
 *
 * @param rival what to call the rival in a sentence
 * @param ratios by the task's length in nanoseconds; at least one
 */
record LeadByTask(String rival, NavigableMap<Long, Ratio> ratios) {
  /** A lead has ended once its interval allows no more than this. */
  private static final double NEGLIGIBLE = 1.05;

  /** Returns a sentence on the lead and its end, and one on the largest loss if there is any. */
  String sentences() {
    List<Long> ahead = lengthsThatAre(Verdict.FASTER);
    List<String> sentences = new ArrayList<>();
    if (!ahead.isEmpty()) {
      sentences.add(
          "It leads " + rival + by(ahead.get(0)) + end(ahead.get(ahead.size() - 1)) + ".");
    }
    lengthsThatAre(Verdict.SLOWER).stream()
        .min(Comparator.comparingDouble(this::estimate))
        .map(
            nanos ->
                "It is %s slower than %s with %s."
                    .formatted(PageFormat.times(1 / estimate(nanos)), rival, tasks(nanos)))
        .ifPresent(sentences::add);
    if (sentences.isEmpty()) {
      return ratios.values().stream().allMatch(ratio -> ratio.isAtMost(NEGLIGIBLE))
          ? "It has no lead over " + rival + "."
          : "Whether it leads " + rival + " is unclear.";
    }
    return String.join(" ", sentences);
  }

  private String end(long lastAhead) {
    if (lastAhead == ratios.lastKey()) {
      return lengthsThatAre(Verdict.FASTER).size() == 1
          ? ""
          : ", and still" + by(lastAhead) + ", the longest measured";
    }
    return ratios.tailMap(lastAhead, /* inclusive= */ false).entrySet().stream()
        .filter(later -> later.getValue().isAtMost(NEGLIGIBLE))
        .findFirst()
        .map(gone -> PageFormat.length(gone.getKey()))
        .map(
            gone -> ", and that lead ends between " + PageFormat.length(lastAhead) + " and " + gone)
        .orElse(
            ", but a lead from "
                + PageFormat.length(ratios.higherKey(lastAhead))
                + " on is unclear");
  }

  private List<Long> lengthsThatAre(Verdict verdict) {
    return ratios.entrySet().stream()
        .filter(each -> each.getValue().is(verdict))
        .map(Map.Entry::getKey)
        .toList();
  }

  private String by(long nanos) {
    return " by " + PageFormat.times(estimate(nanos)) + " with " + tasks(nanos);
  }

  private double estimate(long nanos) {
    return requireNonNull(ratios.get(nanos)).estimate();
  }

  /** Returns words such as "1 µs tasks". */
  static String tasks(long nanos) {
    return (nanos == 0 ? "empty" : PageFormat.length(nanos)) + " tasks";
  }
}
