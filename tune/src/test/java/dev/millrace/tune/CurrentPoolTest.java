package dev.millrace.tune;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CurrentPoolTest {
  private static final long MS = 1_000_000;
  private static final int NONE = CurrentPool.UNBOUNDED;
  private static final TaskProfile TASK = new TaskProfile(0, 5 * MS, 0, 5 * MS, 5 * MS);

  private final SimulatedTrialRunner runner = new SimulatedTrialRunner(random -> 5.0 * MS);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          16  | 16  | 50         | false |    | right            | is right
          2   | 20  | 50         | true  |    | right            | is right
          8   | 8   | 50         | false |    | misses-goal      | has 8 threads, and the load needs 10.0
          4   | 200 | 2147483647 | false |    | misses-goal      | never grows beyond 4 threads
          4   | 200 | 1000       | false |    | misses-goal      | only once 1,000 tasks wait
          14  | 14  | 0          | false |    | misses-goal      | queue of 0 is too short
          12  | 12  | 50         | false |    | no-headroom      | not with headroom, at 2,500/s
          200 | 200 | 50         | false |    | too-many-threads | keeps 200 threads
          25  | 25  | 50         | false | 20 | too-many-threads | 5 of its 25 threads could only queue
          16  | 16  | 3200       | false |    | queue-too-long   | holds 1.00 s of work
          16  | 16  | 2147483647 | false |    | queue-too-long   | queue has no bound
          200 | 200 | 50         | false | 8  | misses-goal      | downstream limit lets too few
          """)
  void saysWhetherItIsRightAndWhy(
      int core, int max, int queue, boolean threadsFirst, Integer limit, String verdict, String why)
      throws Exception {
    Tuning tuning = tune(goal(20, limit), new CurrentPool(core, max, queue, threadsFirst), 20);

    JsonNode current = json(tuning).get("current");
    assertThat(current.get("message").asText()).contains(why);
    assertThat(current.get("assessment").asText()).isEqualTo(verdict);
    assertThat(current.at("/trial/purpose").asText()).isEqualTo("comparison");
    assertThat(current.at("/trial/queueCapacity").asInt()).isEqualTo(queue);
    assertThat(current.at("/trial/rate").asInt()).isEqualTo(2_000);
    assertThat(tuning.text())
        .contains(current.get("message").asText())
        .anyMatch(line -> line.startsWith("current "));
  }

  @Test
  void aLaxGoalDoesNotExcuseACoreOrALimitThatCannotKeepUp() throws Exception {
    assertThat(
            tune(goal(60_000, null), new CurrentPool(9, 200, NONE, false), 20)
                .current
                .stated()
                .verdict())
        .isEqualTo(Trial.Verdict.FELL_BEHIND);
    assertThat(
            tune(goal(60_000, 9), new CurrentPool(2_000, 2_000, NONE, false), 20)
                .current
                .stated()
                .verdict())
        .isEqualTo(Trial.Verdict.FELL_BEHIND);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 20})
  void isMeasuredWithinTheBudgetWhenTheSearchFindsNothing(int seconds) throws Exception {
    runner.everyTwentiethFails = true;

    Tuning tuning = tune(goal(20, null), new CurrentPool(16, 16, 50, false), seconds);

    assertThat(tuning.obstacle.reason()).isEqualTo(Obstacle.Reason.TASK_FAILS);
    assertThat(Assessor.of(tuning, tuning.current).message()).contains("of its tasks failed");
    assertThat(runner.nanoTime()).isLessThanOrEqualTo(SECONDS.toNanos(seconds));
  }

  @Test
  void isTheOnlyPoolTriedWhereArithmeticRulesTheGoalOut() throws Exception {
    Tuning tuning = tune(goal(4, null), new CurrentPool(16, 16, 50, false), 20);

    assertThat(runner.plans)
        .extracting(TrialPlan::purpose)
        .containsExactly(TrialPlan.Purpose.CURRENT);
    assertThat(String.join("\n", tuning.text()))
        .containsSubsequence("No recommendation", "current", "100%", "in any pool");
    assertThat(tuning.page()).isPresent();
  }

  @Test
  void aVoidTrialIsNoVerdict() throws Exception {
    runner.sendNanos = MS;

    assertThat(
            json(tune(goal(20, null), new CurrentPool(16, 16, 50, false), 5))
                .at("/current/assessment")
                .asText())
        .isEqualTo("unknown");
  }

  private Tuning tune(Goal goal, CurrentPool pool, int seconds) throws InterruptedException {
    return Tuner.tune(
        new QueueingModel(goal, TASK),
        "A task",
        pool,
        runner,
        SECONDS.toNanos(seconds),
        line -> {});
  }

  private static Goal goal(int millis, Integer limit) {
    return new Goal(new Traffic(2_000, 1, 100 * MS), millis * MS, 1.25, 2_000, 8, limit);
  }

  private static JsonNode json(Tuning tuning) throws Exception {
    return new ObjectMapper().readTree(tuning.json(Optional.empty()));
  }
}
