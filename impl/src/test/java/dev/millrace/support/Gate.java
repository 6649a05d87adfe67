package dev.millrace.support;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Holds threads at a chosen point until the test lets them go. A {@link TestThreads} makes them.
 */
public final class Gate {
  private final CountDownLatch opened = new CountDownLatch(1);
  private final AtomicInteger arrivals = new AtomicInteger();

  Gate() {}

  /** Waits until the gate is open. An interrupt does not end the wait and is left pending. */
  public void pass() {
    arrivals.incrementAndGet();
    // Outlasts the test's own waits, so that the first failure reported is the cause.
    if (!awaitUninterruptibly(opened, 2 * Await.PATIENCE_SECONDS, SECONDS)) {
      throw new AssertionError("The gate was never opened");
    }
  }

  /** Returns once this many threads have reached the gate. */
  public void awaitArrivals(int count) {
    Await.until(count + " reach the gate", () -> arrivals.get() >= count);
  }

  /** Lets every thread through, now and later. */
  public void open() {
    opened.countDown();
  }
}
