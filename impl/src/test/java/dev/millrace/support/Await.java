package dev.millrace.support;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.ref.Reference;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for something that must happen, and fails the test if it does not. */
public final class Await {
  /** How long any wait lasts. Only a failing test should come near it. */
  public static final long PATIENCE_SECONDS = 15;

  private static final long POLL_NANOS = MICROSECONDS.toNanos(50);

  private Await() {}

  /** Returns once the condition holds. An interrupt does not end the wait and is left pending. */
  public static void until(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Gave up waiting until " + what);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Returns once the thread is parked, with or without a timeout. */
  public static void parked(Thread thread) {
    until(thread.getName() + " parks", () -> isParked(thread));
  }

  /** Returns once the thread has ended. */
  public static void ended(Thread thread) {
    until(thread.getName() + " ends", () -> !thread.isAlive());
  }

  /** Returns once the pool has terminated. */
  public static void termination(ExecutorService pool) throws InterruptedException {
    if (!pool.awaitTermination(PATIENCE_SECONDS, SECONDS)) {
      throw new AssertionError("Gave up waiting for the termination of " + pool);
    }
  }

  /** Returns once the garbage collector has cleared every reference. */
  public static void collected(Iterable<? extends Reference<?>> references) {
    for (Reference<?> reference : references) {
      until("nothing keeps the object alive", () -> isCollected(reference));
    }
  }

  private static boolean isCollected(Reference<?> reference) {
    if (!reference.refersTo(null)) {
      System.gc();
    }
    return reference.refersTo(null);
  }

  private static boolean isParked(Thread thread) {
    Thread.State state = thread.getState();
    return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
  }
}
