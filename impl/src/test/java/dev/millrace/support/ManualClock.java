package dev.millrace.support;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.concurrent.Parking;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A clock that moves only when a test moves it. It starts just before {@code long} wraps round. */
public final class ManualClock implements Parking {
  private final AtomicLong now = new AtomicLong(Long.MAX_VALUE - SECONDS.toNanos(5));
  private final Set<Thread> timed = ConcurrentHashMap.newKeySet();

  /** Moves the clock, and has everyone in a timed wait look at it. */
  public void advance(Duration time) {
    now.addAndGet(time.toNanos());
    timed.forEach(LockSupport::unpark);
  }

  @Override
  public long nanoTime() {
    // Before the reading, so that a move between it and the park leaves a permit.
    timed.add(Thread.currentThread());
    return now.get();
  }

  @Override
  public void park(Object blocker) {
    LockSupport.park(blocker);
  }

  @Override
  public void parkNanos(Object blocker, long nanos) {
    LockSupport.park(blocker);
  }

  @Override
  public void unpark(Thread thread) {
    LockSupport.unpark(thread);
  }

  @Override
  public boolean maySpin() {
    return false;
  }

  @Override
  public boolean mayNap() {
    return false;
  }

  @Override
  public void spinFor(long nanos) {}
}
