package dev.millrace.concurrent;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that can be taken when the heap is full. On JDK 17, a thread allocates when it has to wait
 * for a lock. A worker that got an {@code OutOfMemoryError} there would lose its slot, or the task
 * that it had taken.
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
