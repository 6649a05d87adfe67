package dev.millrace.adapt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.adapt.SimulatedService.Calls;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A predicted wait must not refuse on a guess. Each test runs for several numbers of threads. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
record PredictionTest(long seed) {
  private static final double BOUND = 100;
  private static final double EMPTY = 0.001;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void aNewPoolDoesNotTakeItsFirstTasksForTheRule(int threads) {
    SimulatedService service = service(threads);
    service.burst(threads, () -> 90);
    service.idle(25);

    assertThat(service.burst(1_000, () -> EMPTY).refused()).isZero();
    service.idle(60);
    assertThat(service.burst(1_000, () -> EMPTY).refused()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void norDoesItOnceTheyHaveEnded(int threads) {
    SimulatedService service = service(threads);
    service.burst(threads, () -> 25);
    service.drain();

    assertThat(service.burst(1_000, () -> EMPTY).refused()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void oneWaveOfSlowTasksSaysNothingOfThoseBehindIt(int threads) {
    SimulatedService service = service(threads);
    service.steady(100, 5, () -> EMPTY);
    service.burst(threads, () -> 40);
    service.idle(25);
    assertThat(service.burst(1_000, () -> EMPTY).refused()).isZero();

    service.drain();
    assertThat(service.burst(1_000, () -> EMPTY).refused()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 16})
  void wavesThatRecurAreLearned(int threads) {
    SimulatedService service = service(threads);
    service.steady(1_000, threads / 20.0, service.tasks(8, 0.4));

    for (int wave = 0; wave < 20; wave++) {
      service.burst(threads, () -> 60);
      Calls quick = service.steady(200, threads / 8.0, service.tasks(0.8, 0.4));

      assertThat(quick.refusedShare()).isLessThanOrEqualTo(wave < 2 ? 0.1 : 0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 16})
  void aMixOfQuickAndSlowTasksIsServed(int threads) {
    SimulatedService service = service(threads);
    DoubleSupplier mix = () -> service.random.nextInt(50) == 0 ? 20 : 0.1;

    assertThat(service.steady(10_000, threads, mix).refusedShare()).isLessThan(0.001);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 16})
  void soAreHeavyTails(int threads) {
    SimulatedService service = service(threads);
    DoubleSupplier pareto = () -> 0.5 / Math.pow(1 - service.random.nextDouble(), 1 / 1.5);

    assertThat(service.steady(20_000, 0.35 * threads, pareto).refusedShare()).isLessThan(0.001);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void withEvidenceItRefusesAtOnceWhatWouldWaitTooLong(int threads) {
    SimulatedService service = service(threads);
    service.steady(2_000, threads / 10.0, service.tasks(5, 0.2));

    Calls burst = service.burst(100 * threads, service.tasks(5, 0.2));
    service.drain();

    assertThat(burst.waitAt(1)).isBetween(0.8 * BOUND, 1.3 * BOUND);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void aNewPoolRefusesOnceItHasMeasuredALongWait(int threads) {
    SimulatedService service = service(threads);
    service.steady(1.2 * BOUND, threads, () -> 50);

    assertThat(service.steady(BOUND, threads, () -> 50).refusedShare()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void aSlowdownThatLastsIsBelieved(int threads) {
    SimulatedService service = service(threads);
    service.steady(2_000, threads / 8.0, service.tasks(5, 0.2));
    service.slowdown = 5;
    service.steady(1_000, threads / 8.0, service.tasks(5, 0.2));

    Calls slow = service.steady(10_000, threads / 8.0, service.tasks(5, 0.2));
    service.drain();

    assertThat(slow.waitAt(0.99)).isLessThan(1.5 * BOUND);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void aPauseIsNoSlowdown(int threads) {
    SimulatedService service = service(threads);
    service.steady(2_000, threads / 10.0, service.tasks(5, 0.2));
    service.burst(5 * threads, service.tasks(5, 0.2));

    service.pause(10_000);

    assertThat(service.burst(5 * threads, service.tasks(5, 0.2)).refused()).isZero();
    assertThat(service.steady(1_000, threads / 10.0, service.tasks(5, 0.2)).refused()).isZero();
  }

  private SimulatedService service(int threads) {
    return SimulatedService.predicting(seed, threads, BOUND);
  }
}
