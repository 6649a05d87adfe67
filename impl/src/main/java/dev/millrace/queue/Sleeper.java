package dev.millrace.queue;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Parking;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One sleep of one thread. A waker and the thread itself race to end it, and exactly one wins, so a
 * wake-up that meets a time-out or an interrupt is neither lost nor counted twice. The park permit
 * carries no meaning: tasks are free to use it up or to leave one behind.
 */
public final class Sleeper {
  private static final VarHandle THREAD =
      Handles.field(MethodHandles.lookup(), "thread", Thread.class);

  /** Null once the sleep has ended. */
  private volatile @Nullable Thread thread = Thread.currentThread();

  /** The next older sleeper, for {@link SleeperStack}. */
  volatile @Nullable Sleeper older;

  boolean isAsleep() {
    return thread != null;
  }

  /** Parks until woken, interrupted or, if timed, past the deadline. The interrupt stays set. */
  public void sleep(Parking parking, boolean timed, long deadline) {
    while (isAsleep() && !Thread.currentThread().isInterrupted()) {
      if (timed) {
        long nanos = deadline - parking.nanoTime();
        if (nanos <= 0) {
          return;
        }
        parking.parkNanos(this, nanos);
      } else {
        parking.park(this);
      }
    }
  }

  /** Ends the sleep from another thread. Returns false if it had ended already. */
  public boolean tryWake(Parking parking) {
    Thread asleep = end();
    if (asleep == null) {
      return false;
    }
    parking.unpark(asleep);
    return true;
  }

  /** Ends the sleep from its own thread. Returns false if a waker came first. */
  boolean tryCancel() {
    return end() != null;
  }

  private @Nullable Thread end() {
    Thread asleep = thread;
    return asleep != null && THREAD.compareAndSet(this, asleep, null) ? asleep : null;
  }
}
