package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Finds the steps in series of ratios, each from a separate run.
 *
 * <p>At each gap, Student's t-test compares the logarithms in a window before it with those in a
 * window after it. Runs differ by more than their own intervals say, so the noise is the scatter
 * within the windows, and the runs' own errors are only its floor. Bonferroni's correction covers
 * every test of every series. Windows are bounded, so the work grows as the number of ratios.
 */
public final class StepSearch {
  /** The chance of any false step among all the series. */
  private static final double ALPHA = 0.05;

  /** A wide window finds a small step, and a narrow one a loss that was soon mended. */
  private static final int[] WIDTHS = {1, 4, 16};

  private static final double LEAST_STEP = Math.log(1.05);

  /** Compares the ratios from {@code from} up to {@code gap} with the rest, up to {@code to}. */
  private record Split(int from, int gap, int to, double difference, double pValue) {}

  private StepSearch() {}

  /** Returns the steps of each series, in order. The series are tested as one family. */
  public static List<List<Step>> in(List<List<Ratio>> series) {
    List<List<Split>> splits = series.stream().map(StepSearch::splits).toList();
    double cutOff = ALPHA / splits.stream().mapToLong(List::size).sum();
    return splits.stream().map(each -> steps(each, cutOff)).toList();
  }

  /** A step also shows at the gaps near it, so the clearest split rules out those that span it. */
  private static List<Step> steps(List<Split> splits, double cutOff) {
    List<Split> clearestFirst =
        splits.stream()
            .filter(split -> split.pValue <= cutOff && Math.abs(split.difference) > LEAST_STEP)
            .sorted(Comparator.comparingDouble(Split::pValue))
            .toList();
    NavigableMap<Integer, Step> steps = new TreeMap<>();
    for (Split split : clearestFirst) {
      if (steps.subMap(split.from, false, split.to, false).isEmpty()) {
        steps.put(split.gap, new Step(split.gap, Math.exp(split.difference)));
      }
    }
    return List.copyOf(steps.values());
  }

  private static List<Split> splits(List<Ratio> ratios) {
    double[] logs = ratios.stream().mapToDouble(each -> Math.log(each.estimate())).toArray();
    double[] errors = ratios.stream().mapToDouble(Ratio::standardError).toArray();
    List<Split> splits = new ArrayList<>();
    for (int gap = 1; gap < logs.length; gap++) {
      for (int before : widthsUpTo(gap)) {
        for (int after : widthsUpTo(logs.length - gap)) {
          // Two runs have no scatter to hold their difference against.
          if (before + after > 2) {
            splits.add(split(logs, errors, gap, before, after));
          }
        }
      }
    }
    return splits;
  }

  private static int[] widthsUpTo(int most) {
    return IntStream.of(WIDTHS).map(width -> Math.min(width, most)).distinct().toArray();
  }

  /** The library's test refuses a window of one, and has no floor. */
  private static Split split(double[] logs, double[] errors, int gap, int before, int after) {
    int from = gap - before;
    int freedom = before + after - 2;
    double difference = StatUtils.mean(logs, gap, after) - StatUtils.mean(logs, from, before);
    double scatter =
        ((before - 1) * StatUtils.variance(logs, from, before)
                + (after - 1) * StatUtils.variance(logs, gap, after))
            / freedom;
    double floor =
        StatUtils.sumSq(errors, from, before) / (before * before)
            + StatUtils.sumSq(errors, gap, after) / (after * after);
    double error = Math.sqrt(Math.max(floor, scatter * (1.0 / before + 1.0 / after)));
    double t = Math.abs(difference) / Math.max(error, 1e-9);
    double pValue = 2 * new TDistribution(null, freedom).cumulativeProbability(-t);
    return new Split(from, gap, gap + after, difference, pValue);
  }
}
