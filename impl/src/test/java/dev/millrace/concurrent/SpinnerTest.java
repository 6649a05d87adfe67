package dev.millrace.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

class SpinnerTest {
  private long now;

  private final Spinner spinner =
      new Spinner(
          (Parking)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {Parking.class},
                  (proxy, method, arguments) -> answer(method.getName())));

  private Object answer(String method) {
    return method.equals("nanoTime") ? (Object) now : (Object) true;
  }

  @Test
  void aSpinGoesOnUntilItsTimeIsUp() {
    now = 5_999;
    assertThat(spinner.pause(0, 6_000)).isTrue();

    now = 6_000;
    assertThat(spinner.pause(0, 6_000)).isFalse();
  }

  @Test
  void wastedSpinsAreForgivenAtFirstAndThenMakeWaitsGoWithout() {
    now = 6_000;
    for (int spins = 0; spins < 6; spins++) {
      assertThat(spinner.isWorthTrying()).isTrue();
      spinner.pause(0, 6_000);
    }

    assertThat(spinner.isWorthTrying()).isFalse();
    assertThat(spinner.isWorthTrying()).isTrue();
  }
}
