package dev.millrace.task;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.Spinner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Counts the callers in {@code get} that share two cores, and decides whether one more may spin.
 *
 * <p>At most one of them spins, and none does while two are parked.
 */
abstract class WaiterGroup extends Padding {
  /** A spin pays only while a worker runs the task on another core. */
  static final int CORES = 2;

  private static final VarHandle SPINNING =
      Handles.field(MethodHandles.lookup(), "spinning", boolean.class);
  private static final VarHandle PARKED =
      Handles.field(MethodHandles.lookup(), "parked", int.class);

  private final Spinner spinner;
  private volatile boolean spinning;
  private volatile int parked;

  private WaiterGroup(Parking parking) {
    this.spinner = new Spinner(parking);
  }

  static WaiterGroup create(Parking parking) {
    WaiterGroup group = new Padded(parking);
    // These change nothing. They link the handles, which a caller could not do on a full heap.
    group.addParked(0);
    group.tryClaimSpin();
    group.endSpin();
    return group;
  }

  final Spinner spinner() {
    return spinner;
  }

  /**
   * After true, the caller spins and then calls {@link #endSpin}. If many callers are parked, the
   * pool is behind, and a spin would most likely take a core from a worker. Chosen on {@code
   * roundTrip.crowded}.
   */
  final boolean tryBeginSpin() {
    return !spinning && parked < CORES && spinner.isWorthTrying() && tryClaimSpin();
  }

  private boolean tryClaimSpin() {
    return SPINNING.compareAndSet(this, false, true);
  }

  final void endSpin() {
    spinning = false;
  }

  /** Counts a caller that is about to park, with 1, or has done so, with -1. */
  final void addParked(int callers) {
    PARKED.getAndAdd(this, callers);
  }

  @SuppressWarnings("unused")
  private static final class Padded extends WaiterGroup {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;

    Padded(Parking parking) {
      super(parking);
    }
  }
}
