package dev.millrace.bench.report.content;

import dev.millrace.bench.report.Figures;
import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.JmhScore;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Sample;
import dev.millrace.bench.result.Unit;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.Numbers;
import dev.millrace.toolkit.chart.Axis;
import dev.millrace.toolkit.page.Cell;
import java.util.Optional;

/** Figures and verdicts as a page shows them. A verdict has a sign and a word, besides a colour. */
final class PageFormat {
  static final String ABSENT = "–";

  static final String LEGEND =
      "Above 1× is better. ▲ and ▼: the whole 95% interval is on one side of 1. =: it is within 5%"
          + " of 1. ?: it allows both no difference and one that matters.";

  static final String MARKS =
      "* Has no bound on waiting tasks. † A control: shown, and not ranked.";

  private PageFormat() {}

  static String figure(Unit unit, double value) {
    return Figures.of(unit, value).replace(" us", " µs");
  }

  static String figure(Sample sample) {
    return figure(sample.unit(), sample.value());
  }

  /** Returns JMH's own score over its error. */
  static Cell jmhScore(JmhScore score) {
    return Cell.of(
        figure(score.unit(), score.value()),
        score.error().isPresent() ? "± " + figure(score.unit(), score.error().getAsDouble()) : "");
  }

  /** Returns what one operation of a case is. */
  static String about(PlannedCase plannedCase) {
    return plannedCase.about().replaceAll("(?<=\\d) us\\b", " µs");
  }

  /** Returns the length of a task, such as "50 µs". */
  static String length(long nanos) {
    return nanos == 0 ? "0" : trimmed(figure(Unit.NANOS, (double) nanos));
  }

  static String times(double ratio) {
    return Numbers.number(ratio) + "×";
  }

  /** Returns the axis for figures in this unit. Its ticks are round, and need no padding zeros. */
  static Axis axis(String title, Unit unit, boolean logarithmic) {
    return new Axis(
        title + (unit == Unit.PER_SECOND ? ": higher is better" : ": lower is better"),
        logarithmic,
        value -> trimmed(figure(unit, value)));
  }

  static Axis ratioAxis(String title) {
    return new Axis(title, true, value -> trimmed(times(value)));
  }

  /** Returns a ratio with its interval and verdict, for a sentence. */
  static String whole(Ratio ratio, Metric metric) {
    String interval = ratio.interval().map(each -> " (" + interval(each) + ")").orElse("");
    return times(ratio.estimate()) + interval + ", " + verdict(ratio, metric);
  }

  /** Returns a ratio over its verdict. */
  static Cell brief(Ratio ratio, Metric metric) {
    return cell(ratio, verdict(ratio, metric));
  }

  /** Returns a ratio over its interval and verdict. */
  static Cell full(Ratio ratio, Metric metric) {
    String interval = ratio.interval().map(each -> interval(each) + ", ").orElse("");
    return cell(ratio, interval + verdict(ratio, metric));
  }

  /** Returns the same, or a dash. */
  static Cell full(Optional<Ratio> ratio, Metric metric) {
    return ratio.map(each -> full(each, metric)).orElse(Cell.of(ABSENT));
  }

  private static Cell cell(Ratio ratio, String note) {
    return judged(times(ratio.estimate()), note, ratio.verdict());
  }

  /** Returns a figure with the sign and the colour of its verdict. */
  static Cell judged(String figure, String note, Optional<Verdict> verdict) {
    return new Cell(
        verdict.map(PageFormat::sign).orElse("") + figure,
        note,
        verdict.map(Verdict::toString).orElse(""),
        "");
  }

  private static String sign(Verdict verdict) {
    return switch (verdict) {
      case FASTER -> "▲ ";
      case SLOWER -> "▼ ";
      case SAME -> "= ";
      case INCONCLUSIVE -> "? ";
    };
  }

  private static String verdict(Ratio ratio, Metric metric) {
    String word = ratio.verdict().map(Verdict::toString).orElse("no verdict");
    return metric == Metric.CPU
        ? word.replace("faster", "less CPU").replace("slower", "more CPU")
        : word;
  }

  static String interval(Interval interval) {
    return Numbers.number(interval.low()) + "–" + Numbers.number(interval.high());
  }

  private static String trimmed(String figure) {
    return figure.replaceFirst("(\\.\\d*[1-9])0+(?!\\d)|\\.0+(?!\\d)", "$1");
  }
}
