package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatioTest {
  @Test
  void theIntervalIsWelchsOnLogarithms() {
    // The means are 3 and 1, and the standard error is 1 on 8 degrees of freedom: t = 2.306004.
    Ratio ratio = Ratio.of(exp(1, 2, 3, 4, 5), exp(-1, 0, 1, 2, 3));

    assertThat(Math.log(ratio.estimate())).isCloseTo(2, within(1e-9));
    assertThat(Math.log(ratio.interval().orElseThrow().low()))
        .isCloseTo(2 - 2.306004, within(1e-5));
    assertThat(Math.log(ratio.interval().orElseThrow().high()))
        .isCloseTo(2 + 2.306004, within(1e-5));
  }

  @Test
  void aSideWithoutSpreadLendsNoDegreesOfFreedom() {
    // The standard error is 1 on 1 degree of freedom: t = 12.706205.
    Ratio ratio = Ratio.of(exp(-1, 1), exp(0, 0, 0, 0, 0));

    assertThat(Math.log(ratio.interval().orElseThrow().high())).isCloseTo(12.706205, within(1e-5));
  }

  @Test
  void identicalForksGiveAPoint() {
    assertThat(Ratio.of(exp(1, 1), exp(1, 1)).interval()).contains(new Interval(1, 1));
  }

  @Test
  void oneForkGivesNoInterval() {
    assertThat(Ratio.of(exp(1), exp(1, 2)).interval()).isEmpty();
    assertThat(Ratio.of(exp(1, 2), exp(1)).interval()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "1.01, 1.2, FASTER",
    "0.5, 0.99, SLOWER",
    "0.96, 1.05, SAME",
    "1.01, 1.03, SAME",
    "0.99, 1.06, INCONCLUSIVE",
    "0.9, 1.01, INCONCLUSIVE"
  })
  void theVerdictFollowsTheInterval(double low, double high, Verdict expected) {
    assertThat(new Interval(low, high).verdict()).isEqualTo(expected);
  }

  private static double[] exp(double... logarithms) {
    return Arrays.stream(logarithms).map(Math::exp).toArray();
  }
}
