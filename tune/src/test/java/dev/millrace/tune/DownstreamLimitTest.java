package dev.millrace.tune;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownstreamLimitTest {
  private static final long MS = 1_000_000;
  private static final TaskProfile TASK = new TaskProfile(0, 5 * MS, 0, 5 * MS, 5 * MS);

  @ParameterizedTest
  @CsvSource({
    "1, 20, 5, 8, false", // Too low at the stated rate.
    "1, 20, 5, 12, false", // Too low with headroom.
    "4, 20, 5, 20, false", // Too low for the bursts.
    "1, 7, 5, 13, true", // It keeps up, but tasks wait too long.
    "1, 30, 8, 16, true" // Calls are slower under load than alone.
  })
  void aLimitThatIsTooLowIsBlamedAndTheOneNamedWouldDo(
      int burstiness, int goalMillis, int callMillis, int limit, boolean needsTrials)
      throws Exception {
    Tuning tuning = tune(goal(burstiness, goalMillis, limit), callMillis);

    assertThat(tuning.obstacle.reason()).isEqualTo(Obstacle.Reason.DOWNSTREAM_LIMIT);
    assertThat(!tuning.trials.isEmpty()).isEqualTo(needsTrials);
    int needed = tuning.obstacle.downstreamLimitNeeded();
    assertThat(tuning.obstacle.message()).contains("a limit of " + needed + " would do");
    assertThat(tuning.json(Optional.empty()))
        .contains("\"downstream-limit\"", "\"downstreamLimitNeeded\" : " + needed);
    Tuning again = tune(goal(burstiness, goalMillis, needed), callMillis);
    assertThat(again.obstacle).isNull();
    assertThat(again.recommendation.sizing().maxThreads()).isBetween(needed * 3 / 4, needed);
    assertThat(again.trials).allMatch(trial -> trial.plan().downstreamLimit() == needed);
  }

  @Test
  void anAmpleLimitIsNotBlamed() throws Exception {
    assertThat(tune(goal(1, 20, 200), 25).obstacle.reason()).isEqualTo(Obstacle.Reason.TASK_TIME);
  }

  @Test
  void threadsThatComputeNeedNoPlaceDownstream() {
    QueueingModel model =
        new QueueingModel(goal(1, 20, 20), new TaskProfile(MS, 5 * MS, 0, 6 * MS, 5 * MS));

    assertThat(model.ceiling(model.goal().withHeadroom())).isEqualTo(24);
    assertThat(model.gainsFromMoreThan(23)).isTrue();
    assertThat(model.gainsFromMoreThan(24)).isFalse();
    assertThat(model.saturationRate(100)).isEqualTo(4_000);
  }

  private static Tuning tune(Goal goal, int callMillis) throws InterruptedException {
    TrialRunner runner = new SimulatedTrialRunner(random -> (double) callMillis * MS);
    return Tuner.tune(
        new QueueingModel(goal, TASK), "A task", null, runner, SECONDS.toNanos(40), line -> {});
  }

  private static Goal goal(int burstiness, int millis, int limit) {
    return new Goal(new Traffic(2_000, burstiness, 100 * MS), millis * MS, 1.25, 2_000, 8, limit);
  }
}
