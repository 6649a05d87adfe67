package dev.millrace.queue;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Parking;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/**
 * How producers wait for room. It works like {@link ConsumerWaiters}, but without spinning. The
 * oldest producer is woken first, or it would starve in a queue that stays full.
 *
 * <pre>
 *   whoever makes room                producer
 *   frees a cell or raises the bound  registers as asleep
 *   reads sleepers                    counts the room
 * </pre>
 */
public final class ProducerWaiters {
  private static final VarHandle WAITING =
      Handles.field(MethodHandles.lookup(), "waiting", int.class);

  private final BooleanSupplier hasRoom;
  private final Parking parking;
  private final Queue<Sleeper> sleepers = new ConcurrentLinkedQueue<>();
  private final SweepSchedule sweeps = new SweepSchedule();

  /**
   * Each producer counts itself here from before it registers until its sleep has ended. Consumers
   * read this after every item, which is quicker than a look at the list.
   */
  private volatile int waiting;

  /** Makes an empty list of producers, which wait until {@code hasRoom} is true. */
  public ProducerWaiters(BooleanSupplier hasRoom, Parking parking) {
    this.hasRoom = hasRoom;
    this.parking = parking;
  }

  /**
   * Wakes one producer after room was made. That producer wakes the next if room remains. Returns
   * false if none was waiting.
   */
  public boolean signal() {
    if (waiting > 0) {
      wakeOldest();
      return true;
    }
    return false;
  }

  /** Whether any producer is waiting. */
  public boolean hasWaiters() {
    return waiting > 0;
  }

  /** Wakes every producer, after a change to something else that they wait for. */
  public void wakeAll() {
    if (!sleepers.isEmpty()) {
      // Without a copy, this loop could keep meeting producers that woke and slept again.
      for (Sleeper sleeper : sleepers.toArray(new Sleeper[0])) {
        sleeper.tryWake(parking);
      }
      sweep();
    }
  }

  /**
   * Sleeps once, for at most {@code nanos}, unless there is room or {@code otherChange} is true.
   * When the caller stops waiting, for whatever reason, it must call {@link #propagateWakeUp}.
   */
  public void awaitRoomOr(BooleanSupplier otherChange, long nanos) throws InterruptedException {
    sleepUnless(
        () -> hasRoom.getAsBoolean() || otherChange.getAsBoolean(),
        true,
        parking.nanoTime() + nanos);
  }

  /** Waits to add an item, for at most {@code nanos} if timed. Returns false when time is up. */
  public boolean await(BooleanSupplier offer, boolean timed, long nanos)
      throws InterruptedException {
    long deadline = timed ? parking.nanoTime() + nanos : 0;
    try {
      do {
        sleepUnless(hasRoom, timed, deadline);
        if (offer.getAsBoolean()) {
          return true;
        }
      } while (!timed || deadline - parking.nanoTime() > 0);
      return false;
    } finally {
      propagateWakeUp();
    }
  }

  private void sleepUnless(BooleanSupplier ready, boolean timed, long deadline)
      throws InterruptedException {
    Sleeper sleeper = new Sleeper();
    WAITING.getAndAdd(this, 1);
    try {
      sleepers.add(sleeper);
      if (!ready.getAsBoolean()) {
        sleeper.sleep(parking, timed, deadline);
      }
    } finally {
      WAITING.getAndAdd(this, -1);
    }
    if (sleeper.tryCancel() && sweeps.isDueAfterDeparture()) {
      sweep();
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /**
   * Wakes the next producer if room remains, since the caller may have consumed a wake-up meant for
   * it.
   */
  public void propagateWakeUp() {
    if (!sleepers.isEmpty() && hasRoom.getAsBoolean()) {
      wakeOldest();
    }
  }

  private void sweep() {
    sleepers.removeIf(sleeper -> !sleeper.isAsleep());
    sweeps.swept(sleepers.size());
  }

  private void wakeOldest() {
    Sleeper oldest = sleepers.poll();
    while (oldest != null && !oldest.tryWake(parking)) {
      oldest = sleepers.poll();
    }
  }
}
