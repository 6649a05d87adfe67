package dev.millrace.bench.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Rounds;
import dev.millrace.bench.result.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A seeded simulation: under the stopping rule, 95% intervals must cover the truth about as often.
 */
class CoverageTest {
  private static final double PRECISION = 0.03;
  private static final int RUNS = 6_000;

  private final SplittableRandom random = new SplittableRandom(1);

  /**
   * The spreads run from one that is precise at once, through the worst case, to one that the
   * budget stops.
   */
  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.04, 0.05, 0.06, 0.2})
  @Tag("slow")
  void whenARatioRunsUntilItIsPrecise(double spread) {
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
      SimulatedRatio ratio = new SimulatedRatio(1.1, spread);
      while (ratio.rounds() < 20 && !ratio.tracked.isPrecise(PRECISION)) {
        ratio.addRound();
      }
      covered += ratio.coversTheTruth() ? 1 : 0;
    }

    assertThat((double) covered / RUNS).isBetween(0.925, 0.965);
  }

  @Test
  void whenRatiosCompeteForABudget() {
    int covered = 0;
    int all = 0;
    for (int run = 0; run < RUNS / 12; run++) {
      List<SimulatedRatio> ratios = new ArrayList<>();
      for (double truth : new double[] {1, 1.05, 1.2, 3}) {
        ratios.add(new SimulatedRatio(truth, 0.04));
        ratios.add(new SimulatedRatio(truth, 0.1));
      }
      for (int round = 0; round < 60; round++) {
        Collections.max(ratios, Comparator.comparingDouble(each -> each.tracked.gain(PRECISION)))
            .addRound();
      }
      covered += (int) ratios.stream().filter(SimulatedRatio::coversTheTruth).count();
      all += ratios.size();
    }

    assertThat((double) covered / all).isBetween(0.93, 0.965);
  }

  /** This shows that the simulation can tell a dishonest rule from ours. */
  @Test
  void stoppingOnceTheIntervalExcludesOneWouldNotCover() {
    int covered = 0;
    for (int run = 0; run < RUNS / 12; run++) {
      SimulatedRatio ratio = new SimulatedRatio(1, 0.06);
      while (ratio.rounds() < 20 && ratio.coversTheTruth()) {
        ratio.addRound();
      }
      covered += ratio.coversTheTruth() ? 1 : 0;
    }

    assertThat(covered / (RUNS / 12.0)).isLessThan(0.85);
  }

  /** Two contenders on a machine whose speed differs by a third from round to round. */
  private final class SimulatedRatio {
    private final double truth;
    private final double spread;
    private final List<Double> baseline = new ArrayList<>();
    private final List<Double> contender = new ArrayList<>();
    TrackedRatio tracked;

    SimulatedRatio(double truth, double spread) {
      this.truth = truth;
      this.spread = spread;
      for (int round = 0; round < 3; round++) {
        addRound();
      }
    }

    int rounds() {
      return baseline.size();
    }

    void addRound() {
      double machine = Math.exp(random.nextGaussian(0, 0.3));
      baseline.add(machine * truth * luck());
      contender.add(machine * luck());
      Rounds rounds = new Rounds("run", IntStream.rangeClosed(1, rounds()).boxed().toList());
      Ratio ratio =
          Sample.ofTimes(contender, rounds).over(Sample.ofTimes(baseline, rounds)).orElseThrow();
      tracked = new TrackedRatio("", List.of(), 1, ratio);
    }

    boolean coversTheTruth() {
      Interval interval = tracked.ratio().interval().orElseThrow();
      return interval.low() <= truth && truth <= interval.high();
    }

    private double luck() {
      return Math.exp(random.nextGaussian(0, spread / Math.sqrt(2)));
    }
  }
}
