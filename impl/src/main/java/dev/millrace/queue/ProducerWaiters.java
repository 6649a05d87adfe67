package dev.millrace.queue;

import dev.millrace.concurrent.Parking;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/**
 * How producers wait for room: the mirror of {@link ConsumerWaiters}, without the spin. The oldest
 * is woken first, or a queue that stays full would never serve it.
 *
 * <pre>
 *   whoever makes room                producer
 *   kills a cell or raises the bound  registers as asleep
 *   reads sleepers                    counts the room
 * </pre>
 */
public final class ProducerWaiters {
  private final BooleanSupplier hasRoom;
  private final Parking parking;
  private final Queue<Sleeper> sleepers = new ConcurrentLinkedQueue<>();
  private final SweepSchedule sweeps = new SweepSchedule();

  /** Makes a place to wait until {@code hasRoom} says yes. */
  public ProducerWaiters(BooleanSupplier hasRoom, Parking parking) {
    this.hasRoom = hasRoom;
    this.parking = parking;
  }

  /** Wakes one producer after room was made. If there is room for more, it passes that on. */
  public void signal() {
    if (!sleepers.isEmpty()) {
      wakeOldest();
    }
  }

  /** Wakes every producer, after a change to something else that they wait for. */
  public void wakeAll() {
    if (!sleepers.isEmpty()) {
      // A copy, or this could chase those who wake and fall asleep again.
      for (Sleeper sleeper : sleepers.toArray(new Sleeper[0])) {
        sleeper.tryWake(parking);
      }
      sweep();
    }
  }

  /**
   * Sleeps once, for at most {@code nanos}, unless there is room or {@code otherChange}. When the
   * caller stops waiting, for whatever reason, it must {@link #propagateWakeUp}.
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
    sleepers.add(sleeper);
    if (!ready.getAsBoolean()) {
      sleeper.sleep(parking, timed, deadline);
    }
    if (sleeper.tryCancel() && sweeps.isDueAfterDeparture()) {
      sweep();
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Wakes the next producer if room remains, since this one may have had its wake-up. */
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
