package dev.millrace.concurrent;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that can be taken on a full heap. On JDK 17 a thread that must wait for a lock allocates,
 * and a worker that failed there would lose its slot, or the task in its hands.
 */
@SuppressWarnings("serial") // Never serialized.
public final class OomSafeLock extends ReentrantLock {
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  static {
    LockSupport.unpark(null); // Links the class now, which could not be done on a full heap.
  }

  @Override
  public void lock() {
    try {
      super.lock();
    } catch (OutOfMemoryError heapIsFull) {
      while (!tryLock()) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }
}
