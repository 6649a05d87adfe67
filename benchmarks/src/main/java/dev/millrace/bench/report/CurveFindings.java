package dev.millrace.bench.report;

import dev.millrace.bench.result.Curve;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ranking;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.workload.Quantity;
import dev.millrace.bench.workload.Score;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a swept curve shows, in words that the terminal and the reports share. */
public final class CurveFindings {
  /** More threads pay if they gain more than this. */
  private static final double WORTHWHILE = 1.10;

  /** A pool has surely stopped scaling if the intervals allow it no greater gain. */
  private static final double SURELY_LEVEL = 1.25;

  /** Pools that are no further apart are level. */
  private static final double LEVEL = 1.05;

  private static final String UNSURE = " (unsure: give it more rounds)";

  private CurveFindings() {}

  /** Says where a pool stops scaling, if this curve is over threads and it has every point. */
  public static Optional<String> scaling(Results results, Curve curve, String contender) {
    List<Sample> times =
        curve.samples(results, contender, Metric.SCORE).stream().flatMap(Optional::stream).toList();
    boolean overThreads = curve.isOver(Quantity.WORKERS) || curve.isOver(Quantity.SUBMITTERS);
    if (!overThreads || !isTimed(curve) || times.size() < curve.points().size()) {
      return Optional.empty();
    }
    int knee = 0;
    while (gainsAfter(times, knee).anyMatch(gain -> gain.estimate() > WORTHWHILE)) {
      knee++;
    }
    int last = times.size() - 1;
    boolean sure =
        (knee == 0 || gain(times, knee - 1, knee).is(Verdict.FASTER))
            && gainsAfter(times, knee).allMatch(gain -> gain.isAtMost(SURELY_LEVEL));
    String words =
        (knee == 0
                ? "gains nothing beyond "
                : knee == last ? "still scales at " : "stops scaling at ")
            + curve.values().get(knee);
    Ratio atLast = gain(times, knee, last);
    if (atLast.is(Verdict.SLOWER) && 1 / atLast.estimate() > WORTHWHILE) {
      words +=
          ", and falls to "
              + Figures.ratio(atLast)
              + " of that speed at "
              + curve.values().get(last);
    }
    return Optional.of(words + (sure ? "" : UNSURE));
  }

  /**
   * Says from which length of task the choice of pool no longer matters, if this curve is over
   * that.
   */
  public static Optional<String> indifference(Results results, Curve curve) {
    List<List<Ratio>> leads = curve.cases().stream().map(each -> leads(results, each)).toList();
    if (!curve.isOver(Quantity.TASK) || !isTimed(curve) || leads.stream().anyMatch(List::isEmpty)) {
      return Optional.empty();
    }
    int from = leads.size();
    while (from > 0 && widest(leads.get(from - 1)).estimate() <= LEVEL) {
      from--;
    }
    boolean sure =
        (from == 0 || widest(leads.get(from - 1)).is(Verdict.FASTER))
            && leads.stream()
                .skip(from)
                .flatMap(List::stream)
                .allMatch(lead -> lead.isAtMost(WORTHWHILE));
    String words =
        from == leads.size()
            ? "The pool still matters at task=%s, where the fastest has %s the speed of the slowest"
                .formatted(curve.values().get(from - 1), Figures.ratio(widest(leads.get(from - 1))))
            : "From task="
                + curve.values().get(from)
                + " on, the pool no longer matters: all are within 5% of the fastest";
    return Optional.of(words + (sure ? "" : UNSURE) + ".");
  }

  /** Returns the fastest pool's ratio over each other one that a user could choose. */
  private static List<Ratio> leads(Results results, PlannedCase plannedCase) {
    RunDescription run = results.run().orElseThrow();
    List<Row> pools =
        Ranking.bestFirst(results.rowsOf(plannedCase.id()), Metric.SCORE, run, plannedCase).stream()
            .filter(row -> run.contender(row.member()).filter(ContenderInfo::candidate).isPresent())
            .toList();
    return pools.stream()
        .skip(1)
        .flatMap(other -> pools.get(0).over(other, Metric.SCORE).stream())
        .toList();
  }

  private static Ratio widest(List<Ratio> leads) {
    return Collections.max(leads, Comparator.comparingDouble(Ratio::estimate));
  }

  private static boolean isTimed(Curve curve) {
    return curve.cases().get(0).score() == Score.TIME;
  }

  private static Stream<Ratio> gainsAfter(List<Sample> times, int point) {
    return IntStream.range(point + 1, times.size()).mapToObj(later -> gain(times, point, later));
  }

  private static Ratio gain(List<Sample> times, int from, int to) {
    return times.get(to).over(times.get(from)).orElseThrow();
  }
}
