package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.Spinner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How consumers wait for items. At most one consumer is meant to be <i>the searcher</i>: it is
 * awake or being woken, and it will check the queue again after it gives up that role. While there
 * is a searcher, producers wake nobody.
 *
 * <p>If an item is queued while a consumer sleeps, some thread will check the queue again, and take
 * the item or wake a sleeper. Each side writes before it reads, and all these accesses are
 * volatile, so at least one side sees the other:
 *
 * <pre>
 *   producer                          consumer
 *   fills a cell                      registers as asleep, or gives up searching
 *   reads sleepers and searcher       reads the head
 * </pre>
 *
 * <p>A woken consumer that is not needed <i>stands by</i>: it naps, and producers wake nobody
 * meanwhile. So does one that {@link Backoff} keeps away. The same argument covers both, because
 * each checks the queue after it clears the flag. It also covers the naps of a {@link Slack}.
 *
 * <p>A standby ends when the others no longer keep up, or when another consumer goes to sleep. It
 * needs no wake-up interrupt, since the others stop being fast once a shutdown has emptied the
 * queue. Its price is that, if a stream of short tasks stops at a long one, the next task can wait
 * for two naps.
 *
 * <p>Sleepers are woken newest first, which keeps caches warm and lets surplus threads expire. If
 * the others are stalled, as when tasks block, a woken consumer wakes one more than it must, so
 * that wake-ups spread as a tree.
 */
public final class ConsumerWaiters<E> {
  /**
   * How long the searcher spins. It must outlast nearly every gap between tasks in {@code
   * paced.200k}. It must outlast so few gaps in {@code paced.20k} that spinning turns itself off
   * there.
   */
  private static final long SEARCH_NANOS = 20_000;

  /**
   * The length of a nap. A wake-up takes about as long, so little is lost. Chosen on {@code
   * nested.chain}.
   */
  private static final long NAP_NANOS = 50_000;

  private static final VarHandle SEARCHER =
      Handles.field(MethodHandles.lookup(), "searcher", boolean.class);

  private final ItemStore<E> items;
  private final Parking parking;
  private final Spinner spinner;
  private final DrainRateEstimator drainRate;
  private final BooleanSupplier othersKeepUp;
  private final SleeperStack sleepers = new SleeperStack();
  private final @Nullable Slack slack;

  /**
   * A consumer sets this for itself, or a waker sets it for the consumer that it wakes. That
   * consumer clears it, or the waker does if it finds nobody to wake.
   */
  private volatile boolean searcher;

  /** A consumer sets this for itself, and later clears it. Another consumer may clear it sooner. */
  private volatile boolean standingBy;

  ConsumerWaiters(ItemStore<E> items, Parking parking, @Nullable Slack slack) {
    this.slack = slack;
    this.items = items;
    this.parking = parking;
    this.spinner = new Spinner(parking);
    this.drainRate = new DrainRateEstimator(items, parking);
    this.othersKeepUp = () -> drainRate.estimate() == DrainRateEstimator.DrainRate.KEEPING_UP;
  }

  /** Makes sure, after an item was seen in the queue, that some consumer will look for it. */
  public void signal() {
    if (!sleepers.isEmpty() && !standingBy && !searcher) {
      wakeSearcher();
    }
  }

  boolean hasWaiter() {
    return !sleepers.isEmpty() || searcher || standingBy;
  }

  /**
   * Lets a consumer that is not waiting for an item stand by, for as long as the others are fast.
   */
  void standByWhile(BooleanSupplier othersAreFast) {
    standingBy = true;
    try {
      napWhile(othersAreFast, false, 0);
    } finally {
      propagateWakeUp(false);
    }
  }

  private void wakeSearcher() {
    if (slack != null && slack.coversItems()) {
      return;
    }
    while (!sleepers.isEmpty() && !standingBy && tryAppointSearcher()) {
      boolean woken = false;
      try {
        woken = sleepers.wakeNewest(parking);
      } finally {
        if (!woken) {
          searcher = false; // This makes no call, since the stack may just have overflowed.
        }
      }
      // The sleepers left by themselves. Meanwhile a producer may have seen the flag and woken
      // nobody, so this thread must check the queue again, as any searcher does when it gives up
      // the role.
      if (woken || !items.hasItems()) {
        return;
      }
    }
  }

  /**
   * Waits for an item, for at most {@code nanos} if timed. Returns null when time is up, or when
   * the thread is interrupted, which it then stays.
   */
  @Nullable E await(boolean timed, long nanos) {
    long deadline = timed ? parking.nanoTime() + nanos : 0;
    boolean naps = slack != null && slack.isPaying();
    boolean searching = !naps && spinner.isWorthTrying() && tryAppointSearcher();
    try {
      E item = searching ? search(timed ? Math.min(nanos, SEARCH_NANOS) : SEARCH_NANOS) : null;
      while (item == null && timeLeft(timed, deadline) > 0) {
        Sleeper sleeper = sleepers.push();
        if (searching) {
          searching = false;
          searcher = false;
        }
        if (standingBy) {
          standingBy = false; // The consumer on standby relied on this thread to keep taking items.
        }
        drainRate.consumerWillSleep();
        searching = sleepUnlessItems(sleeper, timed, deadline);
        if (searching) {
          searching = adaptToDrainRate(timed, deadline);
        }
        if (Thread.currentThread().isInterrupted()) {
          return null;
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

  /**
   * Checks the queue one last time, and sleeps if it is empty. Returns true if this thread was
   * woken, which makes it the searcher.
   */
  private boolean sleepUnlessItems(Sleeper sleeper, boolean timed, long deadline) {
    long nap = slack == null ? 0 : slack.tryBeginNap(sleeper);
    if (nap > 0) {
      nap(requireNonNull(slack), sleeper, nap, timeLeft(timed, deadline));
    } else if (!items.hasItems()) {
      sleeper.sleep(parking, timed, deadline);
    }
    if (!sleeper.tryCancel()) {
      return true;
    }
    sleepers.unlinkCancelled();
    return false;
  }

  private void nap(Slack slack, Sleeper sleeper, long nanos, long mostNanos) {
    boolean full = false;
    try {
      long start = parking.nanoTime();
      sleeper.sleep(parking, true, start + Math.min(nanos, mostNanos));
      full = parking.nanoTime() - start >= nanos;
    } finally {
      slack.endNap(sleeper, full);
    }
  }

  /**
   * Lets a consumer that has just been woken stand by, or wake another. Returns whether it is still
   * the searcher.
   */
  private boolean adaptToDrainRate(boolean timed, long deadline) {
    DrainRateEstimator.DrainRate rate = drainRate.estimate();
    if (rate == DrainRateEstimator.DrainRate.KEEPING_UP && parking.mayNap()) {
      standBy(timed, deadline);
      return false;
    }
    if (rate == DrainRateEstimator.DrainRate.STALLED) {
      // The woken thread also acts as a searcher. That is safe, since clearing the flag early only
      // causes extra wake-ups.
      sleepers.wakeNewest(parking);
    }
    return true;
  }

  /**
   * Gives up searching, and naps for as long as the other consumers keep up. Joining in would only
   * move items between cores, and going to sleep would at once cost a producer another wake-up.
   */
  private void standBy(boolean timed, long deadline) {
    standingBy = true;
    searcher = false;
    napWhile(othersKeepUp, timed, deadline);
  }

  /** Ends the standby when it returns. The caller must then check the queue. */
  private void napWhile(BooleanSupplier unneeded, boolean timed, long deadline) {
    try {
      do {
        parking.parkNanos(this, Math.min(NAP_NANOS, timeLeft(timed, deadline)));
      } while (standingBy
          && !Thread.currentThread().isInterrupted()
          && timeLeft(timed, deadline) > 0
          && unneeded.getAsBoolean());
    } finally {
      standingBy = false;
    }
  }

  private long timeLeft(boolean timed, long deadline) {
    return timed ? deadline - parking.nanoTime() : Long.MAX_VALUE;
  }

  /**
   * Wakes another consumer if items remain. Every wait ends here, since producers may have relied
   * on this thread and woken nobody.
   */
  private void propagateWakeUp(boolean searching) {
    if (searching) {
      searcher = false;
    }
    if (!sleepers.isEmpty() && items.hasItems()) {
      // The woken thread may take this thread's core. If it then spun, this thread's item would
      // wait
      // for a whole time slice. Chosen on paced.200k.
      spinner.skipNext();
      signal();
    }
  }

  private boolean tryAppointSearcher() {
    return !searcher && SEARCHER.compareAndSet(this, false, true);
  }
}
