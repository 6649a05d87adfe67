package dev.millrace.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.WaitingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaiterGroupTest {
  private final WaiterGroup group = WaiterGroup.create(Parking.SYSTEM);

  @Test
  void oneCallerSpinsAtATime() {
    assertThat(spinsAmong(1_000)).isEqualTo(Parking.SYSTEM.maySpin() ? 1 : 0);
  }

  @Test
  void aSpinThatEndsMakesWayForAnother() {
    int spins = spinsAmong(1_000);
    group.endSpin();

    assertThat(spinsAmong(1_000)).isEqualTo(spins);
  }

  @Test
  void nobodySpinsWhileACallerIsParkedForEachCore() {
    group.addParked(WaiterGroup.CORES);

    assertThat(spinsAmong(1_000)).isZero();
  }

  @Test
  void nobodySpinsWhereSpinningIsOff() {
    FutureWaiters waiters = new FutureWaiters(false, new WaitingQueue<>(1));

    assertThat(waiters.ownGroup().tryBeginSpin()).isFalse();
  }

  private int spinsAmong(int callers) {
    return (int) IntStream.range(0, callers).filter(caller -> group.tryBeginSpin()).count();
  }
}
