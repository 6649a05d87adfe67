package dev.millrace.tune;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
  private static final long MS = 1_000_000;
  private static final long BUDGET = SECONDS.toNanos(110);
  private static final TaskProfile STEADY = new TaskProfile(0, 5 * MS, 0, 5 * MS, 5 * MS);
  private static final TaskProfile EXPONENTIAL = new TaskProfile(0, 5 * MS, 1, 23 * MS, 5 * MS);

  private SimulatedTrialRunner runner = new SimulatedTrialRunner(random -> 5.0 * MS);

  @ParameterizedTest
  @CsvSource({"300, 40", "2000, 30", "2000, 100", "20000, 30"})
  void findsTheSizeThatErlangGivesForAnMMcQueue(int rate, int goalMillis) throws Exception {
    runner = new SimulatedTrialRunner(random -> random.nextExponential() * 5 * MS);
    int exact =
        IntStream.iterate(rate * 5 / 1000 + 1, threads -> threads + 1)
            .filter(threads -> shareLate(threads, rate * 0.005, goalMillis / 5.0) <= 0.01)
            .findFirst()
            .orElseThrow();

    Tuning tuning = tune(goal(steady(rate), goalMillis, 1), EXPONENTIAL, BUDGET);

    assertThat(tuning.recommendation.sizing().maxThreads())
        .isBetween(exact - 1, exact + 1 + exact / 25);
  }

  /** The exact tail of the time in an M/M/c queue, in units of the mean task. */
  private static double shareLate(int servers, double load, double time) {
    double term = 1;
    double below = 0;
    for (int k = 0; k < servers; k++) {
      below += term;
      term *= load / (k + 1);
    }
    double full = term * servers / (servers - load);
    double waits = full / (below + full);
    double decay = servers - load;
    double waited =
        decay == 1
            ? (1 + time) * Math.exp(-time)
            : (decay * Math.exp(-time) - Math.exp(-decay * time)) / (decay - 1);
    return (1 - waits) * Math.exp(-time) + waits * waited;
  }

  @Test
  void givesHeadroomAQueueThatFitsTheGoalAndTheRateAtWhichItBreaks() throws Exception {
    Recommendation choice = tune(goal(steady(2_000), 50, 1.25), STEADY, BUDGET).recommendation;

    // 2,500 a second keep 12.5 busy. In the 45 ms that a task can spare, each clears 9.
    assertThat(choice.sizing()).isEqualTo(new Sizing(13, 13, 117, false, new WaitBound(41 * MS)));
    assertThat(choice.threadsWithoutHeadroom()).isEqualTo(11);
    assertThat(choice.rateLimit().metAt()).isBetween(2_500.0, 2_650.0);
    assertThat(choice.rateLimit().missedAt()).isCloseTo(2_600, withinPercentage(4));
    assertThat(choice.comparison())
        .extracting(row -> row.name() + " " + row.trial().threads() + " " + row.trial().met())
        .containsExactly("recommended 13 true", "cores + 1 9 false", "2 x cores 16 true");
  }

  @Test
  void confirmsTheChoiceOnNewArrivals() throws Exception {
    Recommendation choice = tune(goal(steady(2_000), 20, 1.25), STEADY, BUDGET).recommendation;

    assertThat(choice.confirmation().plan().purpose()).isEqualTo(TrialPlan.Purpose.CONFIRMATION);
    assertThat(choice.confirmation().rate()).isEqualTo(2_500);
    assertThat(runner.plans).extracting(TrialPlan::seed).doesNotHaveDuplicates();
  }

  @Test
  void aChoiceThatIsNotConfirmedGivesWayToALargerOne() throws Exception {
    runner.stalls =
        plan ->
            plan.purpose() == TrialPlan.Purpose.CONFIRMATION && plan.sizing().maxThreads() == 13;

    assertThat(threads(tune(goal(steady(2_000), 50, 1.25), STEADY, BUDGET))).isEqualTo(14);
  }

  @Test
  void aChoiceMustMeetTheGoalAtTheStatedRateToo() throws Exception {
    runner.stalls =
        plan -> plan.purpose() == TrialPlan.Purpose.COMPARISON && plan.sizing().maxThreads() == 13;

    assertThat(threads(tune(goal(steady(2_000), 50, 1.25), STEADY, BUDGET))).isEqualTo(14);
  }

  @Test
  void whereMoreThreadsWouldOnlyWaitForACoreAMissIsRepeatedAndOwnedUpTo() throws Exception {
    runner.stalls = plan -> plan.purpose() == TrialPlan.Purpose.CONFIRMATION && plan.seed() == 1;

    Tuning tuning =
        tune(goal(steady(1_500), 100, 1), new TaskProfile(5 * MS, 0, 0, 5 * MS, 0), BUDGET);

    assertThat(threads(tuning)).isEqualTo(8);
    assertThat(tuning.warnings())
        .singleElement()
        .asString()
        .contains("missed the goal in an earlier trial");
  }

  @Test
  void oneStallInTheSearchDoesNotInflateTheChoice() throws Exception {
    runner.stalls = plan -> plan.seed() == 0;

    Tuning tuning = tune(goal(steady(1_000), 110, 1), STEADY, BUDGET);

    assertThat(tuning.trials.get(0).threads()).isEqualTo(6);
    assertThat(tuning.trials.get(0).met()).isFalse();
    assertThat(threads(tuning)).isEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource({"1, 11", "12, 63", "40, 209"})
  void recoversFromATaskThatIsSlowerThanItsProfile(int factor, int atLeast) throws Exception {
    runner = new SimulatedTrialRunner(random -> 5.2 * MS * factor);
    Goal goal = goal(steady(factor == 1 ? 2_000 : 1_000), 20 * factor, 1);
    TaskProfile profile = new TaskProfile(0, 3 * MS * factor, 0, 3 * MS * factor, 3 * MS * factor);

    assertThat(threads(tune(goal, profile, BUDGET))).isBetween(atLeast, atLeast * 5 / 4);
  }

  @Test
  void aLaxGoalDoesNotExcuseAPoolThatCannotKeepUp() throws Exception {
    runner = new SimulatedTrialRunner(random -> 6.2 * MS);

    Tuning tuning = tune(goal(steady(2_000), 60_000, 1), STEADY, BUDGET);

    assertThat(tuning.trials.get(0).verdict()).isEqualTo(Trial.Verdict.FELL_BEHIND);
    assertThat(threads(tuning)).isEqualTo(13);
  }

  @Test
  void burstsGetACoreForTheMeanAndAMaximumForThePeak() throws Exception {
    Tuning tuning = tune(goal(new Traffic(1_000, 4, 100 * MS), 20, 1), STEADY, BUDGET);

    // A burst brings 2 s of work, for the 115 ms in which it may start.
    assertThat(threads(tuning)).isBetween(18, 21);
    assertThat(tuning.recommendation.sizing().coreThreads()).isEqualTo(6);
    assertThat(tuning.text()).contains("    .growth(Growth.THREADS_FIRST)");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 10, 110, 1_000})
  void keepsToItsBudget(int seconds) throws Exception {
    runner = new SimulatedTrialRunner(random -> 9.0 * MS);

    Tuning tuning = tune(goal(steady(1_000), 20, 1.25), STEADY, SECONDS.toNanos(seconds));

    assertThat(tuning.recommends()).isTrue();
    assertThat(runner.nanoTime()).isLessThanOrEqualTo(SECONDS.toNanos(seconds));
  }

  @Test
  void saysWhenThereAreTooFewTasksForAP99() throws Exception {
    assertThat(tune(goal(steady(0.05), 20, 1.25), STEADY, BUDGET).warnings())
        .singleElement()
        .asString()
        .contains("too few tasks for a p99", "--budget");
    assertThat(tune(goal(steady(2_000), 20, 1.25), STEADY, BUDGET).warnings()).isEmpty();
  }

  @Test
  void failedTasksAreMisses() throws Exception {
    runner.everyTwentiethFails = true;

    Obstacle obstacle = tune(goal(steady(2_000), 20, 1.25), STEADY, BUDGET).obstacle;

    assertThat(obstacle.reason()).isEqualTo(Obstacle.Reason.TASK_FAILS);
    assertThat(obstacle.message()).contains("no connection");
  }

  @Test
  void aThreadLimitIsNeverPassedAndIsBlamedWhenItIsTooLow() throws Exception {
    Goal goal = new Goal(steady(2_000), 6 * MS, 1, 11, 8, null);

    assertThat(tune(goal, STEADY, BUDGET).obstacle.reason())
        .isEqualTo(Obstacle.Reason.THREAD_LIMIT);
    assertThat(runner.plans).isNotEmpty().allMatch(plan -> plan.sizing().maxThreads() <= 11);
  }

  @Test
  void theThreadLimitIsNotBlamedWhereThreadsAlreadyOutnumberCores() throws Exception {
    runner.stalls = plan -> true;
    Goal goal = new Goal(steady(1_400), 20 * MS, 1, 10, 8, null);

    assertThat(tune(goal, new TaskProfile(5 * MS, 0, 0, 5 * MS, 0), BUDGET).obstacle.reason())
        .isEqualTo(Obstacle.Reason.CORES);
  }

  @Test
  void aVoidTrialIsNotRepeatedInTheTimeThatAConfirmationNeeds() throws Exception {
    runner.sendNanos = 2 * MS;
    Goal goal = goal(steady(1_000), 20, 1);
    TrialScheduler scheduler = new TrialScheduler(runner, goal, STEADY, 160 * MS, trial -> {});

    assertThat(
            scheduler.run(TrialPlan.Purpose.SEARCH, Sizing.fixed(9, 9), goal.traffic(), 1).isVoid())
        .isTrue();
    assertThat(runner.plans).hasSize(1);
  }

  @Test
  void aRuleOfThumbOverTheThreadLimitIsNotTried() throws Exception {
    Tuning tuning = tune(new Goal(steady(2_000), 50 * MS, 1, 12, 8, null), STEADY, BUDGET);

    assertThat(tuning.text()).anyMatch(line -> line.matches("2 x cores.*over the thread limit"));
    assertThat(runner.plans).allMatch(plan -> plan.sizing().maxThreads() <= 12);
  }

  @Test
  void aSenderThatCannotKeepUpIsBlamedAndItsTrialsShowNoFigures() throws Exception {
    runner.sendNanos = MS;

    Tuning tuning = tune(goal(steady(2_000), 20, 1.25), STEADY, BUDGET);

    assertThat(tuning.obstacle.reason()).isEqualTo(Obstacle.Reason.LOAD_GENERATOR);
    assertThat(tuning.json(Optional.empty())).contains("\"void\"").doesNotContain("p50Nanos");
  }

  @ParameterizedTest
  @CsvSource({
    "5000, 0, 1, 2000, CORES",
    "3500, 0, 1, 2000, CORES",
    "1000, 0, 10, 2000, CORES",
    "0, 21000, 1, 2000, TASK_TIME",
    "0, 5000, 1, 12, THREAD_LIMIT",
    "0, 5000, 4, 30, THREAD_LIMIT"
  })
  void arithmeticNeedsNoTrial(
      long cpu, long blocked, int burstiness, int limit, Obstacle.Reason reason) throws Exception {
    Goal goal = new Goal(new Traffic(2_000, burstiness, 100 * MS), 20 * MS, 1.25, limit, 8, null);
    TaskProfile task =
        new TaskProfile(cpu * 1_000, blocked * 1_000, 0, (cpu + blocked) * 1_000, blocked * 1_000);

    assertThat(tune(goal, task, BUDGET).obstacle.reason()).isEqualTo(reason);
    assertThat(runner.plans).isEmpty();
  }

  @Test
  void burstsKeepTheMeanRateAndLeaveSilences() {
    long[] arrivals =
        new Traffic(1_000, 4, 100 * MS).arrivals(SECONDS.toNanos(40), new SplittableRandom(1));

    assertThat(arrivals).isSorted().hasSizeBetween(39_000, 41_000);
    assertThat(LongStream.of(arrivals)).allMatch(time -> time % (400 * MS) < 100 * MS);
  }

  private Tuning tune(Goal goal, TaskProfile task, long nanos) throws InterruptedException {
    return Tuner.tune(new QueueingModel(goal, task), "A task", null, runner, nanos, line -> {});
  }

  private static Goal goal(Traffic traffic, int millis, double headroom) {
    return new Goal(traffic, millis * MS, headroom, 2_000, 8, null);
  }

  private static Traffic steady(double rate) {
    return new Traffic(rate, 1, 100 * MS);
  }

  private static int threads(Tuning tuning) {
    assertThat(tuning.obstacle).isNull();
    return tuning.recommendation.sizing().maxThreads();
  }
}
