package dev.millrace.adapt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The controller on simulated loads. Every seed is fixed, so every run gives the same result. */
class SizeControllerTest {
  private static final int SEEDS = 20;

  /**
   * Each seed draws the order of the kinds, their limits, the spread of task times and the maximum.
   */
  @ParameterizedTest
  @CsvSource({"5, 0", "5, 0.1", "50, 0", "50, 0.1"})
  @Tag("slow")
  void itFollowsTheWorkOnFewThreads(double millis, double noise) {
    Map<SimulatedWork.Kind, List<Double>> scores = new EnumMap<>(SimulatedWork.Kind.class);
    List<Boolean> lean = new ArrayList<>();
    Random random = new Random(1);
    for (int seed = 0; seed < SEEDS; seed++) {
      SimulatedPool pool = new SimulatedPool(seed, 64 + random.nextInt(200));
      pool.noise = noise;
      List<SimulatedWork.Kind> kinds = Arrays.asList(SimulatedWork.Kind.values());
      Collections.shuffle(kinds, random);
      for (SimulatedWork.Kind kind : kinds) {
        SimulatedWork work = SimulatedWork.draw(kind, millis, random);
        pool.meet(work);
        // Nothing can be learned faster than tasks end, and a crowd can make them very slow.
        double firstRunSeconds = pool.size / work.throughput(pool.size);
        pool.run(Math.max(5, millis / 2) + 4 * firstRunSeconds);
        SimulatedPool.Outcome outcome = pool.run(Math.max(3, millis / 2));
        scores
            .computeIfAbsent(kind, unused -> new ArrayList<>())
            .add(outcome.throughput() / work.bestThroughput(pool.max));
        lean.add(outcome.size() <= 2 * work.bestSize(pool.max) + 4);
      }
    }

    scores.forEach(
        (kind, each) -> {
          Collections.sort(each);
          assertThat(each.get(SEEDS / 2)).as("the median of %s", kind).isGreaterThan(0.88);
          assertThat(each.get(SEEDS / 10))
              .as("the tenth percentile of %s", kind)
              .isGreaterThan(0.75);
        });
    assertThat(Collections.frequency(lean, false)).isLessThan(lean.size() / 20);
  }

  @Test
  void itDoesNotDriftInAnHourOfNoise() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.FEW_CONNECTIONS, 20, 10);
    pool.noise = 0.15;

    for (int minutes = 0; minutes < 60; minutes += 5) {
      SimulatedPool.Outcome outcome = pool.run(300);
      assertThat(outcome.throughput()).isGreaterThan(0.9 * 500);
      assertThat(outcome.size()).isLessThan(24);
    }
  }

  @Test
  void itGrowsFastForTasksThatBlockForSeconds() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.WAITS, 60_000, 1);

    pool.run(8);

    assertThat(pool.size).isEqualTo(pool.max);
  }

  @Test
  void itDoesNotGrowForTasksThatComputeForSeconds() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.COMPUTES, 60_000, SimulatedPool.CORES);

    assertThat(pool.run(30).size()).isLessThanOrEqualTo(SimulatedPool.CORES);
  }

  @Test
  void itMakesUpForWorkersThatHang() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.FEW_CONNECTIONS, 5, 10);
    pool.run(10);

    pool.hang(pool.size);
    pool.run(5);

    assertThat(pool.run(20).throughput()).isGreaterThan(0.85 * 2_000);
  }

  @Test
  void itFindsALimitThatWasLiftedThoughNothingChangedAtItsSize() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.FEW_CONNECTIONS, 5, 10);
    pool.run(60);

    pool.meet(
        new SimulatedWork(SimulatedWork.Kind.FEW_CONNECTIONS, 5, 80, SimulatedWork.Spread.EVEN));
    pool.run(10);

    assertThat(pool.run(5).throughput()).isGreaterThan(0.9 * 16_000);
  }

  @Test
  void anIdlePoolKeepsItsTargetForTheNextBurst() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.WAITS, 20, 1);
    pool.run(5);
    int moves = pool.moves;

    pool.saturated = false;
    pool.run(3_600);

    assertThat(pool.moves).isEqualTo(moves);
    assertThat(pool.size).isGreaterThan(pool.max / 2);
  }

  @Test
  void itKeepsToItsBounds() {
    SimulatedPool pool = meeting(SimulatedWork.Kind.THRASHES, 5, 3);
    pool.size = 50;
    pool.min = 12;
    pool.run(10);

    assertThat(pool.run(20).size()).isBetween(12.0, 14.0);
    assertThat(pool.reason).containsPattern("\\d+ threads");
  }

  private static SimulatedPool meeting(SimulatedWork.Kind kind, double millis, int limit) {
    SimulatedPool pool = new SimulatedPool(1, 200);
    pool.meet(new SimulatedWork(kind, millis, limit, SimulatedWork.Spread.EVEN));
    return pool;
  }
}
