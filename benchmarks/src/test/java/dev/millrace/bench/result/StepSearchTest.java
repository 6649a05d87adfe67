package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories of 30 runs and 50 rows. Runs differ by 3%, beyond what their three forks show. */
class StepSearchTest {
  private static final int RUNS = 30;
  private static final int ROWS = 50;

  private final Random random = new Random(1);

  @Test
  @Tag("slow")
  void flatNoiseHasNoStepInNineteenHistoriesOfTwenty() {
    long withAStep =
        IntStream.range(0, 100)
            .filter(any -> search(run -> 1).stream().anyMatch(steps -> !steps.isEmpty()))
            .count();

    assertThat(withAStep).isLessThanOrEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"15, 30, 0.8", "8, 30, 1.25", "29, 30, 0.6", "10, 15, 0.7", "20, 21, 0.5"})
  void aPlantedChangeIsFoundWhereItBeginsAndWhereItEnds(int from, int to, double factor) {
    List<List<Step>> found = search(run -> run >= from && run < to ? factor : 1);

    assertThat(found.get(0))
        .extracting(Step::index)
        .isEqualTo(to == RUNS ? List.of(from) : List.of(from, to));
    assertThat(found.get(0).get(0).factor()).isCloseTo(factor, within(0.05));
    assertThat(found.subList(1, ROWS)).allMatch(List::isEmpty);
  }

  @Test
  void neitherATinyStepNorARunThatDoubtsItselfCounts() {
    List<Ratio> tiny = series(run -> run < 15 ? 1 : 0.97, 0, 0);
    List<Ratio> wild = new ArrayList<>(series(run -> 1, 0.01, 0.01));
    wild.set(20, Ratio.ofPairs(new double[] {1, 1, 0.1}));

    assertThat(StepSearch.in(List.of(tiny, wild))).allMatch(List::isEmpty);
  }

  /** Searches a history whose first row has these levels, and whose others are flat. */
  private List<List<Step>> search(IntToDoubleFunction level) {
    return StepSearch.in(
        IntStream.range(0, ROWS)
            .mapToObj(row -> series(row == 0 ? level : run -> 1, 0.03, 0.03))
            .toList());
  }

  private List<Ratio> series(IntToDoubleFunction level, double runNoise, double forkNoise) {
    return IntStream.range(0, RUNS)
        .mapToDouble(run -> noisy(level.applyAsDouble(run), runNoise))
        .mapToObj(mean -> DoubleStream.generate(() -> noisy(mean, forkNoise)).limit(3).toArray())
        .map(Ratio::ofPairs)
        .toList();
  }

  private double noisy(double value, double noise) {
    return value * Math.exp(noise * random.nextGaussian());
  }
}
