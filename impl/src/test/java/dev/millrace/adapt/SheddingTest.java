package dev.millrace.adapt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.adapt.SimulatedService.Calls;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code shedLoad} on a simulated clock. Each seed draws the threads, the tasks and the bound. */
@ParameterizedClass
@MethodSource("seeds")
@Tag("slow")
class SheddingTest {
  private final int threads;
  private final double run;
  private final double bound;

  /** In tasks for each millisecond. */
  private final double capacity;

  private final SimulatedService service;
  private final DoubleSupplier tasks;

  static LongStream seeds() {
    return LongStream.range(0, 12);
  }

  SheddingTest(long seed) {
    Random random = new Random(seed * 7_919);
    threads = random.nextInt(4, 40);
    run = random.nextDouble(2, 50);
    bound = run * random.nextDouble(10, 25);
    capacity = threads / run;
    service = SimulatedService.shedding(seed, threads, bound);
    tasks = service.tasks(run, random.nextDouble(0, 0.6));
    load(4, 0.5);
  }

  @Test
  void itRefusesNothingInTheCalm() {
    assertThat(load(200, 0.8).refused()).isZero();
  }

  @Test
  void itAbsorbsABurstEvenIfThatTakesLongToDrain() {
    for (int i = 0; i < 5; i++) {
      assertThat(burst(0.7).refused()).isZero();
      assertThat(load(4, 0.6).refused()).isZero();
    }
  }

  @Test
  void ofABurstThatIsTooLargeItRefusesOnlyTheExcess() {
    Calls burst = burst(3);
    service.idle(bound / 2);
    Calls after = load(4, 0.5);

    assertThat(burst.refusedShare()).isBetween(0.5, 0.7);
    assertThat(burst.waitAt(1)).isLessThan(1.3 * bound);
    assertThat(after.refusedShare()).isLessThan(0.01);
  }

  @Test
  void inAFloodTheWorkersStayBusyAndTheQueueShort() {
    for (double demand : new double[] {1.5, 3, 10}) {
      Calls flood = load(25, demand);
      service.drain();

      assertThat(flood.answeredWithin(2 * bound))
          .isGreaterThan((int) (0.95 * 25 * bound * capacity));
      assertThat(flood.waitAt(0.5)).isLessThan(bound / 10);
    }
  }

  @Test
  void aMildOverloadKeepsTheQueueShortToo() {
    Calls mild = load(200, 1.15);
    service.drain();

    assertThat(mild.answeredWithin(2 * bound)).isGreaterThan((int) (0.95 * 200 * bound * capacity));
    assertThat(mild.waitAt(0.5)).isLessThan(bound / 5);
  }

  @Test
  void behindASlowDependencyATaskWaitsLessThanOneRuns() {
    service.slowdown = 5;
    Calls slow = load(60, 0.6);
    service.drain();

    assertThat(slow.answeredWithin(2 * bound))
        .isGreaterThan((int) (0.95 * 60 * bound * capacity / 5));
    assertThat(slow.waitAt(0.5)).isLessThan(5 * run);
  }

  @Test
  void itTakesAWholeBurstAsSoonAsAFloodHasDrained() {
    load(10, 3);
    assertThat(service.isOverloaded()).isTrue();
    service.drain();
    service.idle(threads < 8 ? 3 * run : 0);

    assertThat(burst(0.7).refused()).isZero();
    assertThat(load(4, 0.6).refused()).isZero();
  }

  @Test
  void anOverloadLeavesNoTraceAfterALongRest() {
    load(10, 3);
    service.idle(25 * bound);

    assertThat(load(2, 1.2).refused()).isZero();
  }

  @Test
  void batchesThatThePoolKeepsUpWithEndAnOverload() {
    SimulatedService small = SimulatedService.shedding(1, 4, 1_000);
    small.steady(3_000, 2, () -> 5);
    small.idle(60);

    for (int batch = 0; batch < 30; batch++) {
      assertThat(small.burst(56, () -> 5).refused()).isZero();
      small.idle(90);
    }
  }

  @Test
  void itRefusesDuringAHangAndRecoversWithTheWorkers() {
    service.burst(threads, () -> 100 * bound);
    load(2, 0.5);
    assertThat(load(97, 0.5).refusedShare()).isEqualTo(1);

    service.drain();

    assertThat(load(10, 0.5).refused()).isZero();
    assertThat(service.isOverloaded()).isFalse();
  }

  @Test
  void theWorkersThatDoNotHangGoOnAnsweringInTime() {
    service.burst(threads - 2, () -> 100 * bound);
    load(20, 0.6);

    Calls during = load(60, 0.6);
    service.drain();

    assertThat(during.answeredWithin(2 * bound)).isGreaterThan((int) (0.85 * 60 * bound * 2 / run));
    assertThat(during.waitAt(0.5)).isLessThan(2 * run);
  }

  @Test
  void aPauseMakesItRefuseNothing() {
    burst(0.4);

    service.pause(10_000 + bound);

    assertThat(load(10, 0.6).refused()).isZero();
  }

  @Test
  void theCallersThatAPauseHeldUpAreABurstAndNoOverload() {
    burst(0.4);
    service.pause(10_000 + bound);

    burst(3);

    assertThat(service.isOverloaded()).isFalse();
  }

  @Test
  void theLeastUrgentAreRefusedFirst() {
    service.steady(5 * bound, 2.1 * capacity, tasks, 0, 1, 2);

    Calls flood = service.steady(30 * bound, 2.1 * capacity, tasks, 0, 1, 2);
    service.drain();

    assertThat(flood.where(call -> call.priority == 2).refusedShare()).isLessThan(0.001);
    assertThat(flood.where(call -> call.priority == 1).refusedShare()).isBetween(0.45, 0.65);
    assertThat(flood.where(call -> call.priority == 0).refusedShare()).isGreaterThan(0.95);
    assertThat(flood.waitAt(0.5)).isLessThan(bound / 5);
  }

  @Test
  void fewTasksAreAcceptedOnlyToBeOvertakenUntilTheyAreLate() {
    Calls flood = service.steady(60 * bound, 2 * capacity, tasks, 0, 1, 2);
    service.drain();

    assertThat(flood.answeredWithin(2 * bound)).isGreaterThan((int) (0.95 * 60 * bound * capacity));
  }

  @Test
  void amongManyPrioritiesTheUrgentOnesAreNeverRefused() {
    Calls flood =
        service.steady(20 * bound, 2 * capacity, tasks, IntStream.range(0, 1_000).toArray());

    assertThat(flood.where(call -> call.priority >= 700).refused()).isZero();
    assertThat(flood.refusedShare()).isGreaterThan(0.35);
  }

  @Test
  void urgentTasksThatFloodedAreAcceptedAgainWhileTheOthersStillFlood() {
    service.steady(10 * bound, 4 * capacity, tasks, 0, 1);
    service.steady(3 * bound, 2 * capacity, tasks, 0, 0, 0, 1);

    Calls after = service.steady(30 * bound, 2 * capacity, tasks, 0, 0, 0, 1);

    assertThat(after.where(call -> call.priority == 1).refused()).isZero();
  }

  /** Sends so many times the capacity, for so many bounds. */
  private Calls load(double bounds, double demand) {
    return service.steady(bounds * bound, demand * capacity, tasks);
  }

  /** Sends work for so many bounds at once. */
  private Calls burst(double bounds) {
    return service.burst((int) (bounds * bound * capacity), tasks);
  }
}
