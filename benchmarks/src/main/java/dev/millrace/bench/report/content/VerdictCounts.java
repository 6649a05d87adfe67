package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Counts verdicts, for a sentence that reports wins and losses alike. */
final class VerdictCounts {
  private VerdictCounts() {}

  /** Returns words such as "better on 3, the same on 0, worse on 1 and inconclusive on 2". */
  static String of(List<Ratio> ratios) {
    long unjudged = ratios.stream().filter(ratio -> ratio.verdict().isEmpty()).count();
    if (unjudged == ratios.size()) {
      return "not judged, since that needs two forks a side";
    }
    return ("better on " + count(ratios, Verdict.FASTER))
        + (", the same on " + count(ratios, Verdict.SAME))
        + (", worse on " + count(ratios, Verdict.SLOWER))
        + (" and inconclusive on " + count(ratios, Verdict.INCONCLUSIVE))
        + (unjudged > 0 ? ", with a single fork and no verdict on " + unjudged : "");
  }

  /** Returns those words for the cases that have the given ratio, or nothing if none has it. */
  static Optional<String> over(
      List<CaseResults> allMeasured, Function<CaseResults, Optional<Ratio>> ratio) {
    List<Ratio> ratios =
        allMeasured.stream().flatMap(measured -> ratio.apply(measured).stream()).toList();
    return ratios.isEmpty() ? Optional.empty() : Optional.of(of(ratios));
  }

  private static long count(List<Ratio> ratios, Verdict verdict) {
    return ratios.stream().filter(ratio -> ratio.is(verdict)).count();
  }
}
