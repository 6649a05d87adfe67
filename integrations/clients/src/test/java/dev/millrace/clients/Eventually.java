package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for something that must happen. */
public final class Eventually {
  private Eventually() {}

  /** Returns once the condition holds, and fails the test if it never does. */
  public static void until(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + SECONDS.toNanos(60);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("time past the wait until %s", what).isNegative();
      LockSupport.parkNanos(MILLISECONDS.toNanos(1));
    }
  }
}
