package dev.millrace.concurrent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A lock for very short sections that a few threads enter all the time. A thread that finds it held
 * stays away for a moment, so that the holder goes through many sections with the cache lines to
 * itself. Then it queues and parks, and needs no memory even for that.
 *
 * <p>It records no owner, since storing a reference costs the collector a fence. So it is reentrant
 * only inside {@link #holdingReentrantly}.
 */
@SuppressWarnings("serial") // Never serialized.
public final class BackoffLock extends AbstractQueuedSynchronizer {
  /** The pauses double from the first to the longest. Chosen on {@code keys.100}. */
  private static final long FIRST_PAUSE_NANOS = 2_000;

  private static final long LONGEST_PAUSE_NANOS = 16_000;
  private static final long RETRY_NANOS = MILLISECONDS.toNanos(1);

  /** They outlast one section of another thread. Chosen on {@code keys.100k}. */
  private static final int EAGER_TRIES = 30;

  private final Parking parking;

  // Only the holder writes these. A thread can find itself here only if it is the holder.
  private @Nullable Thread reentrantHolder;
  private int nested;

  public BackoffLock(Parking parking) {
    this.parking = parking;
    LockSupport.unpark(null); // Links the class now, which could not be done on a full heap.
  }

  public void lock() {
    if (!compareAndSetState(0, 1)) {
      lockAfterPause();
    }
  }

  /** Does the same, but first tries a few times in a row, so that it is the others who pause. */
  public void lockEagerly() {
    if (!compareAndSetState(0, 1) && !tryForAMoment()) {
      lockAfterPause();
    }
  }

  private boolean tryForAMoment() {
    for (int tries = parking.maySpin() ? EAGER_TRIES : 0; tries > 0; tries--) {
      Thread.onSpinWait();
      if (tryAcquire(1)) {
        return true;
      }
    }
    return false;
  }

  private void lockAfterPause() {
    if (reentrantHolder == Thread.currentThread()) {
      nested++;
      return;
    }
    for (long nanos = FIRST_PAUSE_NANOS;
        nanos <= LONGEST_PAUSE_NANOS && parking.maySpin();
        nanos *= 2) {
      parking.spinFor(nanos);
      if (tryAcquire(1)) {
        return;
      }
    }
    try {
      acquire(1);
    } catch (OutOfMemoryError heapIsFull) {
      while (!tryAcquire(1)) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }

  public void unlock() {
    if (nested > 0) {
      nested--;
    } else {
      release(1);
    }
  }

  /** The holder runs code here that may lock it again. */
  public void holdingReentrantly(Runnable code) {
    Thread outer = reentrantHolder;
    reentrantHolder = Thread.currentThread();
    try {
      code.run();
    } finally {
      reentrantHolder = outer;
    }
  }

  @Override
  protected boolean tryAcquire(int unused) {
    return getState() == 0 && compareAndSetState(0, 1);
  }

  @Override
  protected boolean tryRelease(int unused) {
    setState(0);
    return true;
  }
}
