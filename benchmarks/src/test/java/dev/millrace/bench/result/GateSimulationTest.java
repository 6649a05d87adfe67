package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How often the gate passes, with the noise of real runs. */
class GateSimulationTest {
  private static final int TRIALS = 1_000;
  private static final double THRESHOLD = 0.05;

  // The standard deviation of the logarithms of a row's forks, at each of these quantiles. They
  // are of the 330 figures with four forks or more, in two full runs on two shared cores.
  private static final double[] QUANTILES = {0, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 1};
  private static final UnivariateFunction SCORE_NOISE =
      noise(0.004, 0.023, 0.047, 0.066, 0.089, 0.121, 0.141, 0.2, 0.376);
  private static final UnivariateFunction TAIL_NOISE =
      noise(0.038, 0.18, 0.508, 0.729, 1.004, 1.109, 1.298, 1.465, 1.493);

  /** In those runs, one figure in so many is a p99. */
  private static final int ROWS_FOR_EACH_TAIL = 12;

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({
    "2, 1, true",
    "2, 2, false",
    "2, 12, true",
    "2, 36, false",
    "3, 1, false",
    "3, 3, true",
    "3, 12, false",
    "3, 50, true",
    "5, 3, false",
    "5, 12, true",
    "5, 150, false",
    "10, 1, true",
    "10, 12, true",
    "20, 12, false"
  })
  @Tag("slow")
  void identicalBuildsPassNineteenTimesInTwenty(int forks, int rows, boolean paired) {
    assertThat(passRate(new Setting(forks, rows, paired, 1), 1)).isGreaterThanOrEqualTo(0.95);
  }

  @ParameterizedTest
  @CsvSource({"2, 2, true, 2.4", "2, 36, true, 2.4", "3, 12, false, 2", "5, 12, true, 1.6"})
  void aLargeLossInOneRowPassesUnderOnceInTwenty(int forks, int rows, boolean paired, double loss) {
    assertThat(passRate(new Setting(forks, rows, paired, 1), loss)).isLessThan(0.05);
  }

  @Test
  void onAQuietMachineTwoForksAreEnoughToStopALossOfAThird() {
    Setting quiet = new Setting(2, 36, true, 0.1);

    assertThat(passRate(quiet, 1.35)).isLessThan(0.05);
    assertThat(passRate(quiet, 1)).isGreaterThanOrEqualTo(0.95);
  }

  record Setting(int forks, int rows, boolean paired, double shareOfNoise) {}

  /** Returns the share of comparisons that pass, when the first row takes so many times as long. */
  double passRate(Setting setting, double slowdown) {
    return IntStream.range(0, TRIALS).filter(trial -> passes(setting, slowdown)).count()
        / (double) TRIALS;
  }

  private boolean passes(Setting setting, double slowdown) {
    List<Row> before = new ArrayList<>();
    List<Row> after = new ArrayList<>();
    for (int row = 1; row <= setting.rows(); row++) {
      double noise = (isTail(row) ? TAIL_NOISE : SCORE_NOISE).value(random.nextDouble());
      before.add(row(setting, row, noise, 1));
      after.add(row(setting, row, noise, row == 1 ? slowdown : 1));
    }
    Comparison comparison = Comparison.of(before, after);
    return comparison.regressions(THRESHOLD).isEmpty() && comparison.isConclusive(THRESHOLD);
  }

  private Row row(Setting setting, int number, double noise, double nanos) {
    List<Double> forks =
        DoubleStream.generate(() -> random.nextGaussian() * noise * setting.shareOfNoise())
            .limit(setting.forks())
            .mapToObj(chance -> nanos * Math.exp(chance))
            .toList();
    Rounds rounds =
        new Rounds(
            setting.paired() ? "run" : "", IntStream.range(0, forks.size()).boxed().toList());
    Optional<Sample> sample = Optional.of(Sample.ofTimes(forks, rounds));
    return Rows.of(
        number, isTail(number) ? JudgedFigure.ofTail("p99", sample) : JudgedFigure.of("", sample));
  }

  private static boolean isTail(int row) {
    return row % ROWS_FOR_EACH_TAIL == 0;
  }

  private static UnivariateFunction noise(double... atQuantiles) {
    return new LinearInterpolator().interpolate(QUANTILES, atQuantiles);
  }
}
