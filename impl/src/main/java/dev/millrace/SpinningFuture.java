package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.queue.Parking;
import dev.millrace.queue.Spinner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future whose {@code get} spins before it parks, for as long as its pool finds that it pays. */
final class SpinningFuture<V extends @Nullable Object> extends FutureTask<V> {
  /**
   * Chosen on {@code roundTrip}. It must outlast the waking of a parked worker: otherwise a caller
   * and a worker that have both parked once keep missing each other.
   */
  private static final long SPIN_NANOS = 50_000;

  private final Spinner spinner;

  SpinningFuture(Callable<V> callable, Spinner spinner) {
    super(callable);
    this.spinner = spinner;
  }

  /** Returns a spinner for the futures of one pool to share. */
  static Spinner newSpinner() {
    return new Spinner(Parking.SYSTEM, SPIN_NANOS);
  }

  @Override
  public V get() throws InterruptedException, ExecutionException {
    if (shouldSpin()) {
      spin(SPIN_NANOS);
    }
    return super.get();
  }

  @Override
  public V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    long nanos = unit.toNanos(timeout);
    if (nanos > 0 && shouldSpin()) {
      long start = System.nanoTime();
      spin(nanos);
      nanos -= System.nanoTime() - start;
    }
    return super.get(nanos, NANOSECONDS);
  }

  private boolean shouldSpin() {
    return !isDone() && !Thread.currentThread().isInterrupted() && spinner.isWorthTrying();
  }

  private void spin(long nanos) {
    long deadline = spinner.deadline(nanos);
    while (spinner.pause(deadline)) {
      if (isDone()) {
        spinner.paid();
        return;
      }
    }
  }
}
