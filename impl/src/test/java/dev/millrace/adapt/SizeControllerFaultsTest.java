package dev.millrace.adapt;

import static dev.millrace.adapt.SimulatedWork.Kind.COMPUTES;
import static dev.millrace.adapt.SimulatedWork.Kind.FEW_CONNECTIONS;
import static dev.millrace.adapt.SimulatedWork.Kind.THRASHES;
import static dev.millrace.adapt.SimulatedWork.Kind.WAITS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The controller through hangs, failures and pauses, on a simulated clock. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5})
record SizeControllerFaultsTest(long seed) {
  @ParameterizedTest
  @ValueSource(ints = {8, 14, 15})
  void hungWorkersNeverCrowdTheHealthyOnesOut(int hung) {
    SimulatedPool pool = meeting(WAITS, 100, 1, 16);
    pool.size = 16;
    pool.run(0.01);
    pool.hang(hung);

    SimulatedPool.Outcome outcome = pool.run(120);

    assertThat(outcome.longestOutage()).isLessThan(0.4);
    assertThat(outcome.throughput()).isGreaterThan(0.85 * (16 - hung) * 10);
  }

  @Test
  void workersThatHangDuringATrialStopThePoolOnlyForAMoment() {
    SimulatedPool pool = meeting(WAITS, 20, 1, 200);
    pool.run(10);
    while (pool.size < pool.max) {
      pool.run(0.01);
    }
    pool.hang(190);

    assertThat(pool.run(60).longestOutage()).isLessThan(0.4);
  }

  @Test
  void busyCoresDoNotMakeItRetireEveryWorkerThatIsNotHung() {
    SimulatedPool pool = meeting(WAITS, 20, 1, 200);
    pool.size = 200;
    pool.run(0.01);
    pool.hang(150);
    pool.meet(work(COMPUTES, 50, SimulatedPool.CORES));

    SimulatedPool.Outcome outcome = pool.run(60);

    // No task starts either while those that a halving found are still being worked off.
    assertThat(outcome.longestOutage()).isLessThan(50 * 0.05 / SimulatedPool.CORES + 0.5);
    assertThat(outcome.throughput()).isGreaterThan(0.8 * 80);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 100})
  void timeOutsAreNoThroughput(int timeoutMillis) {
    SimulatedPool pool = meeting(WAITS, 60_000, 1, 200);
    pool.timeoutMillis = timeoutMillis;

    assertThat(pool.run(120).largestSize()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1_000, 5_000})
  void itBacksOffFromAFailingDependencyAndComesBackWithIt(int timeoutMillis) {
    SimulatedPool pool = meeting(FEW_CONNECTIONS, 5, 20, 200);
    pool.run(30);
    pool.timeoutMillis = timeoutMillis;
    pool.meet(work(WAITS, 60_000, 1));
    pool.run(5 + timeoutMillis / 50.0);

    assertThat(pool.run(120).largestSize()).isLessThan(20);

    pool.meet(work(FEW_CONNECTIONS, 5, 20));
    pool.run(3 + timeoutMillis / 1_000.0);
    assertThat(pool.run(10).throughput()).isGreaterThan(0.85 * 4_000);
  }

  @Test
  void itLeavesACollapseThatItsOwnThreadsCause() {
    SimulatedPool pool = meeting(THRASHES, 10, 40, 200);
    pool.timeoutMillis = 30;
    pool.run(30);

    pool.meet(work(THRASHES, 10, 10));
    pool.run(10);

    assertThat(pool.run(20).throughput()).isGreaterThan(0.8 * 1_000);
  }

  @Test
  void failuresThatHaveNothingToDoWithTheSizeDoNotHoldItBack() {
    SimulatedPool pool = meeting(FEW_CONNECTIONS, 5, 20, 200);
    pool.failureShare = 0.5;
    pool.run(15);

    assertThat(pool.run(30).throughput()).isGreaterThan(0.85 * 2_000);
  }

  @Test
  void aPauseMovesNoSize() {
    SimulatedPool pool = settled();
    int size = pool.size;

    pool.pause(10);

    assertThat(pool.run(0.4).size()).isEqualTo(size);
    // Only the small trials of a search that is over.
    assertThat(pool.run(5).largestSize()).isLessThan(2 * size);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.02, 0.5, 1})
  void aPauseDoesNotSlowTheReactionToAHang(double secondsBetween) {
    SimulatedPool pool = settled();
    pool.pause(10);
    pool.run(secondsBetween);

    pool.hang(pool.max);

    assertThat(pool.run(3).longestOutage()).isLessThan(0.9);
  }

  /** Returns a pool that has just gone back to its best size, and so will rest. */
  private SimulatedPool settled() {
    SimulatedPool pool = meeting(THRASHES, 10, 12, 200);
    pool.run(60);
    for (int moves = pool.moves; pool.moves == moves || pool.reason.contains("tries"); ) {
      pool.run(0.01);
    }
    return pool;
  }

  private SimulatedPool meeting(SimulatedWork.Kind kind, double millis, int limit, int max) {
    SimulatedPool pool = new SimulatedPool(seed, max);
    pool.meet(work(kind, millis, limit));
    return pool;
  }

  private static SimulatedWork work(SimulatedWork.Kind kind, double millis, int limit) {
    return new SimulatedWork(kind, millis, limit, SimulatedWork.Spread.EVEN);
  }
}
