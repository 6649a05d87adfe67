package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

class SpinnerTest {
  private long now;
  private long yieldNanos;

  private final Spinner spinner =
      new Spinner(
          (Parking)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {Parking.class},
                  (proxy, method, arguments) -> answer(method.getName())));

  private Object answer(String method) {
    now += method.equals("yieldCore") ? yieldNanos : 0;
    return method.equals("nanoTime") ? (Object) now : (Object) true;
  }

  @Test
  void aYieldThatComesBackInTimeLetsTheSpinGoOn() {
    now = 3_000;
    yieldNanos = 300;

    assertThat(spinner.pause(0, 6_000)).isTrue();
    assertThat(now).isEqualTo(3_300);
  }

  @Test
  void yieldsThatCostATimeSliceStopTheSpinning() {
    yieldNanos = 3_000_000;
    for (int spins = 0; spins < 6; spins++) {
      assertThat(spinner.isWorthTrying()).isTrue();
      assertThat(spinner.pause(now - 3_000, 6_000)).isFalse();
    }

    assertThat(spinner.isWorthTrying()).isFalse();
  }
}
