package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static final int TRIALS = 400;
  private static final int ROWS = 30;
  private static final int FORKS = 10;
  private static final double NOISE = 0.10;
  private static final double THRESHOLD = 0.05;

  private final Random random = new Random(1);

  @Test
  void atMostOneComparisonInTwentyRaisesAFalseAlarm() {
    long alarms =
        IntStream.range(0, TRIALS)
            .filter(i -> !simulate(1).regressions(THRESHOLD).isEmpty())
            .count();

    assertThat(alarms).isLessThanOrEqualTo(TRIALS / 20);
  }

  @Test
  void aSlowdownOfThirtyPercentInOneRowIsFoundNineTimesInTen() {
    long found =
        IntStream.range(0, TRIALS)
            .filter(i -> simulate(1.3).changes().get(0).regression(THRESHOLD))
            .count();

    assertThat(found).isGreaterThanOrEqualTo(TRIALS * 9 / 10);
  }

  @Test
  void holmStepsDownAndStopsAtTheFirstFailure() {
    // The limits are 0.0125, 0.0167, 0.025 and 0.05. Bonferroni would keep only the first.
    assertThat(Holm.cutOff(new double[] {0.04, 0.016, 0.03, 0.01})).isEqualTo(0.016);
    assertThat(Holm.cutOff(new double[] {0.03, 0.04})).isNegative();
  }

  @Test
  void aRowThatOnlyLooksSlowerAloneIsInconclusiveAmongMany() {
    List<Row> before = IntStream.range(0, ROWS).mapToObj(i -> row(i, 100, 104, 108)).toList();
    List<Row> after =
        IntStream.range(0, ROWS)
            .mapToObj(i -> i == 0 ? row(i, 114, 118, 122) : before.get(i))
            .toList();

    assertThat(Comparison.of(before.subList(0, 1), after.subList(0, 1)).changes().get(0).verdict())
        .contains(Verdict.SLOWER);
    assertThat(Comparison.of(before, after).changes().get(0).verdict())
        .contains(Verdict.INCONCLUSIVE);
  }

  private Comparison simulate(double firstRowsSlowdown) {
    return Comparison.of(noisyRows(1), noisyRows(firstRowsSlowdown));
  }

  private List<Row> noisyRows(double firstRowsSlowdown) {
    return IntStream.range(0, ROWS)
        .mapToObj(
            i ->
                row(
                    i,
                    DoubleStream.generate(() -> 100 * (1 + NOISE * random.nextGaussian()))
                        .map(nanos -> i == 0 ? nanos * firstRowsSlowdown : nanos)
                        .limit(FORKS)
                        .toArray()))
        .toList();
  }

  private static Row row(int number, double... nanos) {
    Sample sample = Sample.ofScores(Unit.NANOS, DoubleStream.of(nanos).boxed().toList());
    return Rows.of(number, JudgedFigure.of("", Optional.of(sample)));
  }
}
