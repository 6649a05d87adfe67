package dev.millrace.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FutureWaitersTest {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final FutureWaiters waiters = new FutureWaiters(true);

  @Test
  void callersSpinOnAtMostHalfOfTheCores() {
    assertThat(spinsAmong(1_000)).isEqualTo(CORES / 2);
  }

  @Test
  void aSpinThatEndsMakesWayForAnother() {
    int spins = spinsAmong(1_000);
    for (int i = 0; i < spins; i++) {
      waiters.endSpin();
    }

    assertThat(spinsAmong(1_000)).isEqualTo(CORES / 2);
  }

  @Test
  void nobodySpinsWhileACallerIsParkedForEachCore() {
    for (int i = 0; i < CORES; i++) {
      waiters.beginPark();
    }

    assertThat(spinsAmong(1_000)).isZero();
  }

  @Test
  void nobodySpinsWhereSpinningIsOff() {
    assertThat(new FutureWaiters(false).tryBeginSpin()).isFalse();
  }

  private int spinsAmong(int callers) {
    return (int) IntStream.range(0, callers).filter(caller -> waiters.tryBeginSpin()).count();
  }
}
