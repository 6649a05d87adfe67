package dev.millrace.queue;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.Spinner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * How consumers wait for items. One may be <i>the searcher</i>: awake, or being woken, and bound to
 * look at the queue again after it gives up that role. While there is one, producers wake nobody.
 *
 * <p>No item is left beside a sleeper, because each side writes before it reads, all volatile, and
 * so at least one of them sees the other:
 *
 * <pre>
 *   producer                          consumer
 *   fills a cell                      registers as asleep, or gives up searching
 *   reads sleepers and searcher       reads the head
 * </pre>
 *
 * <p>A woken consumer that is not needed <i>stands by</i>: it naps, and producers wake nobody
 * meanwhile. The same argument covers it, as it looks at the queue after it has said that it stops.
 */
final class ConsumerWaiters<E> {
  /**
   * It must outlast nearly every gap in {@code paced.200k}, and too few in {@code paced.20k} for
   * spinning to go on there. Chosen on those two.
   */
  private static final long SEARCH_NANOS = 20_000;

  /** About what a wake-up takes, so little is lost by it. It pays on {@code nested.segments}. */
  private static final long NAP_NANOS = 50_000;

  private static final VarHandle SEARCHER =
      Handles.field(MethodHandles.lookup(), "searcher", boolean.class);

  private final ItemStore<E> items;
  private final Parking parking;
  private final Spinner spinner;
  private final DrainRateEstimator drainRate;
  private final SleeperStack sleepers = new SleeperStack();

  /** Set by a consumer for itself, or by a waker for the one it wakes, which then clears it. */
  private volatile boolean searcher;

  /** Set by a consumer for itself, which then clears it. Any other may clear it sooner. */
  private volatile boolean standingBy;

  ConsumerWaiters(ItemStore<E> items, Parking parking) {
    this.items = items;
    this.parking = parking;
    this.spinner = new Spinner(parking);
    this.drainRate = new DrainRateEstimator(items, parking);
  }

  /** Makes sure, after an item was seen in the queue, that some consumer will look for it. */
  void signal() {
    while (!sleepers.isEmpty() && !standingBy && tryAppointSearcher()) {
      boolean woken = false;
      try {
        woken = sleepers.wakeNewest(parking);
      } finally {
        if (!woken) {
          searcher = false; // A store and no call, since the stack may just have overflowed.
        }
      }
      // If the sleepers left by themselves, producers may have relied on the searcher meanwhile.
      // So giving up the role calls for another look, as it does for a consumer.
      if (woken || !items.hasItems()) {
        return;
      }
    }
  }

  /** Waits for an item, for at most {@code nanos} if timed. Returns null when time is up. */
  @Nullable E await(boolean timed, long nanos) throws InterruptedException {
    long deadline = timed ? parking.nanoTime() + nanos : 0;
    boolean searching = spinner.isWorthTrying() && tryAppointSearcher();
    try {
      E item = searching ? search(timed ? Math.min(nanos, SEARCH_NANOS) : SEARCH_NANOS) : null;
      while (item == null && timeLeft(timed, deadline) > 0) {
        Sleeper sleeper = sleepers.push();
        if (searching) {
          searching = false;
          searcher = false;
        }
        if (standingBy) {
          standingBy = false; // It counted on this thread, which will now need waking.
        }
        drainRate.consumerWillSleep();
        searching = sleepUnlessItems(sleeper, timed, deadline);
        if (searching) {
          searching = adaptToDrainRate(timed, deadline);
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        item = items.poll();
      }
      return item;
    } finally {
      propagateWakeUp(searching);
    }
  }

  private @Nullable E search(long nanos) {
    long start = parking.nanoTime();
    while (spinner.pause(start, nanos)) {
      E item = items.poll();
      if (item != null) {
        spinner.succeeded();
        return item;
      }
    }
    return null;
  }

  /** Takes the last look and sleeps. Returns true if woken, which makes this the searcher. */
  private boolean sleepUnlessItems(Sleeper sleeper, boolean timed, long deadline) {
    if (!items.hasItems()) {
      sleeper.sleep(parking, timed, deadline);
    }
    if (!sleeper.tryCancel()) {
      return true;
    }
    sleepers.unlinkCancelled();
    return false;
  }

  /** For a consumer that has just been woken. Returns whether it is still the searcher. */
  private boolean adaptToDrainRate(boolean timed, long deadline) {
    DrainRateEstimator.DrainRate rate = drainRate.estimate();
    if (rate == DrainRateEstimator.DrainRate.KEEPING_UP && parking.mayNap()) {
      standBy(timed, deadline);
      return false;
    }
    if (rate == DrainRateEstimator.DrainRate.STALLED) {
      // It takes itself for the searcher too. Clearing the flag early can only wake more.
      sleepers.wakeNewest(parking);
    }
    return true;
  }

  /**
   * Gives up searching, and naps for as long as others keep up. To join in would only move the
   * items between cores, and to sleep would cost a producer another wake-up at once.
   */
  private void standBy(boolean timed, long deadline) {
    standingBy = true;
    searcher = false;
    try {
      do {
        parking.parkNanos(this, Math.min(NAP_NANOS, timeLeft(timed, deadline)));
      } while (standingBy
          && !Thread.currentThread().isInterrupted()
          && timeLeft(timed, deadline) > 0
          && drainRate.estimate() == DrainRateEstimator.DrainRate.KEEPING_UP);
    } finally {
      standingBy = false;
    }
  }

  private long timeLeft(boolean timed, long deadline) {
    return timed ? deadline - parking.nanoTime() : Long.MAX_VALUE;
  }

  /** Every way out of a wait comes through here, since producers may have relied on this thread. */
  private void propagateWakeUp(boolean searching) {
    if (searching) {
      searcher = false;
    }
    if (!sleepers.isEmpty() && items.hasItems()) {
      signal();
    }
  }

  private boolean tryAppointSearcher() {
    return !searcher && SEARCHER.compareAndSet(this, false, true);
  }
}
