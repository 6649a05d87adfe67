package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

/** What a consumer does after it has lost a cell. The others take items whenever time passes. */
class BackoffTest {
  private static final long ALL_PAUSES = 300 + 600 + 1_200 + 2_400 + 4_800;

  private final Parking parking =
      (Parking)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {Parking.class},
              (proxy, method, arguments) -> answer(method.getName(), arguments));

  private WaitingQueue<String> queue = new WaitingQueue<>(10, 8, parking);
  private boolean maySpin = true;
  private boolean mayNap = true;
  private long othersNanosPerItem = 50;
  private final long othersStopAt = 130_000;
  private long now;
  private long spun;
  private int naps;

  @Test
  void itStaysAwayUntilTheOthersStop() {
    loseAfterTasksOf(100);

    assertThat(spun).isEqualTo(ALL_PAUSES);
    assertThat(naps).isEqualTo(3);
  }

  @Test
  void itComesBackAfterOnePauseIfTheOthersAreSlow() {
    othersNanosPerItem = 150;

    loseAfterTasksOf(100);

    assertThat(spun).isEqualTo(300);
    assertThat(naps).isZero();
  }

  /** On many cores, the others move the head quickly even with long tasks. */
  @Test
  void itNeverStaysAwayIfItsOwnTasksAreLong() {
    loseAfterTasksOf(2_000);

    assertThat(spun).isZero();
    assertThat(naps).isZero();
  }

  @Test
  void itOnlyPausesWhereNapsRunLate() {
    mayNap = false;

    loseAfterTasksOf(100);

    assertThat(spun).isEqualTo(ALL_PAUSES);
    assertThat(naps).isZero();
  }

  @Test
  void itDoesNothingWhereSpinningIsOff() {
    maySpin = false;

    loseAfterTasksOf(100);

    assertThat(spun).isZero();
    assertThat(naps).isZero();
  }

  @Test
  void itDoesNotNapWhereAnItemCouldBeOvertaken() {
    queue = WaitingQueue.striped(2, 10, 8, parking);

    loseAfterTasksOf(100);

    assertThat(naps).isZero();
  }

  @Test
  void anInterruptEndsTheNaps() {
    Thread.currentThread().interrupt();

    loseAfterTasksOf(100);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(naps).isEqualTo(1);
  }

  private void loseAfterTasksOf(long nanos) {
    Backoff backoff = queue.join().backoff();
    now += 5 * nanos;
    backoff.afterLostCell(5);
  }

  private Object answer(String method, Object[] arguments) {
    switch (method) {
      case "spinFor" -> spun += pass((long) arguments[0]);
      case "parkNanos" -> {
        naps++;
        pass((long) arguments[1]);
      }
      default -> {}
    }
    return method.equals("nanoTime")
        ? (Object) now
        : (Object) (method.equals("maySpin") ? maySpin : mayNap);
  }

  private long pass(long nanos) {
    for (long i = 0; i < Math.min(nanos, othersStopAt - now) / othersNanosPerItem; i++) {
      queue.offer("item");
      queue.poll();
    }
    now += nanos;
    return nanos;
  }
}
