package dev.millrace.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Spinner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A future whose {@code get} spins before it parks, as long as spinning succeeds in its pool. */
public class SpinningFuture<V extends @Nullable Object> extends FutureTask<V> {
  /**
   * The spin for a task to start. It must outlast the waking of a parked worker, which is slow on a
   * virtual machine: otherwise a caller and a worker that have both parked once keep missing each
   * other. Chosen on {@code roundTrip}.
   */
  private static final long SPIN_FOR_START_NANOS = 200_000;

  /**
   * The spin for a running task: about what a park and an unpark would cost in CPU. Neither 2 nor
   * 100 µs did better on {@code roundTrip.crowded}.
   */
  private static final long SPIN_FOR_END_NANOS = 20_000;

  private static final VarHandle LABEL =
      Handles.field(MethodHandles.lookup(), "label", Object.class);

  private final FutureContext context;

  /**
   * Null once the task has started or been cancelled, so that it keeps no class alive. It is
   * cleared without a fence: it only decides how long to spin, and whether a cancel is worth a
   * scan.
   */
  private volatile @Nullable Object label;

  /**
   * Makes a future.
   *
   * @param label one of {@link Labels}, or the submitted object, which spares {@code submit} the
   *     reading of its class
   */
  @SuppressWarnings("this-escape") // The handle writes only its own field.
  public SpinningFuture(Callable<V> callable, Object label, FutureContext context) {
    super(callable);
    this.context = context;
    LABEL.set(this, label); // No fence: queueing it publishes it.
  }

  /** Returns its task's label, or its own class once that task has started. */
  public final Object label() {
    Object own = label;
    if (own == null) {
      return FutureTask.class;
    }
    return own instanceof String || own instanceof Class<?> ? own : Labels.classOf(own);
  }

  /** Whether it has yet to start, and belongs to the pool that counts its failures there. */
  public final boolean waitsIn(Consumer<Throwable> failuresOfPool) {
    return label != null && context.failures() == failuresOfPool;
  }

  @Override
  public void run() {
    LABEL.setOpaque(this, (Object) null);
    super.run();
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    boolean cancelled = super.cancel(mayInterrupt);
    if (cancelled && label != null) {
      label = null;
      context.cancellations().report();
      FutureLinks.forget(this);
    }
    return cancelled;
  }

  /** Cancels a future that is known not to be in the queue, and so is not worth a scan. */
  final void cancelUnqueued() {
    super.cancel(false);
    label = null;
  }

  /**
   * A task that was cancelled has most likely thrown because of its interrupt, so it is not counted
   * as failed.
   */
  @Override
  protected void setException(Throwable failure) {
    try {
      if (!isCancelled()) {
        context.failures().accept(failure);
      }
    } finally {
      super.setException(failure);
    }
  }

  @Override
  public V get() throws InterruptedException, ExecutionException {
    if (mightSpin()) {
      spinIfAllowed(Long.MAX_VALUE);
    }
    if (isDone()) {
      return super.get();
    }
    context.waiters().beginPark();
    try {
      return super.get();
    } finally {
      context.waiters().endPark();
    }
  }

  @Override
  public V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    long nanos = unit.toNanos(timeout);
    if (nanos > 0 && mightSpin()) {
      long start = System.nanoTime();
      spinIfAllowed(nanos);
      nanos -= System.nanoTime() - start;
    }
    if (isDone()) {
      return super.get(nanos, NANOSECONDS);
    }
    context.waiters().beginPark();
    try {
      return super.get(nanos, NANOSECONDS);
    } finally {
      context.waiters().endPark();
    }
  }

  private boolean mightSpin() {
    return !isDone() && !Thread.currentThread().isInterrupted();
  }

  private void spinIfAllowed(long timeoutNanos) {
    FutureWaiters waiters = context.waiters();
    if (waiters.tryBeginSpin()) {
      try {
        spin(waiters.spinner(), timeoutNanos);
      } finally {
        waiters.endSpin();
      }
    }
  }

  private void spin(Spinner spinner, long timeoutNanos) {
    long start = System.nanoTime();
    long nanos = Math.min(timeoutNanos, SPIN_FOR_START_NANOS);
    while (label != null && !isDone()) {
      if (!spinner.pause(start, nanos)) {
        return;
      }
    }
    nanos = Math.min(timeoutNanos, System.nanoTime() - start + SPIN_FOR_END_NANOS);
    while (!isDone()) {
      if (!spinner.pause(start, nanos)) {
        return;
      }
    }
    spinner.succeeded();
  }
}
