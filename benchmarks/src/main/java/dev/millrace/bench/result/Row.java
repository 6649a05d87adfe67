package dev.millrace.bench.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A contender on a case, or one result of another project's JMH file.
 *
 * @param key what it measures
 * @param group the case, or the benchmark
 * @param member the contender, or the parameters; empty if there are none
 * @param samples what was measured; it has no score if no fork gave a usable one
 * @param figures what two inputs are compared on
 * @param percentiles nanoseconds by percentile, over all forks together; empty for a mean
 * @param secondaryScores the scores of a group's methods, or of counters
 * @param jmhScore JMH's own score, in another project's file
 * @param caveats what is wrong with its figures, or was done to them
 */
public record Row(
    Key key,
    String group,
    String member,
    Map<Metric, Sample> samples,
    List<JudgedFigure> figures,
    SortedMap<Double, Double> percentiles,
    List<SecondaryScore> secondaryScores,
    Optional<JmhScore> jmhScore,
    Caveats caveats) {

  /** Returns a metric, if it was measured. */
  public Optional<Sample> sample(Metric metric) {
    return Optional.ofNullable(samples.get(metric));
  }

  /** Returns how many times better this is than the other on a metric, if both have it. */
  public Optional<Ratio> over(Row baseline, Metric metric) {
    return sample(metric).flatMap(own -> baseline.sample(metric).flatMap(own::over));
  }

  /** Returns whether its score is not the one that JMH gave. */
  public boolean differsFromJmh() {
    return jmhScore.flatMap(theirs -> sample(Metric.SCORE).filter(theirs::differsFrom)).isPresent();
  }

  /** Returns its whole name. */
  public String label() {
    return member.isEmpty() ? group : group + " " + member;
  }
}
