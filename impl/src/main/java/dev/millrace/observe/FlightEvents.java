package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Writes one pool's events for Flight Recorder. The module {@code jdk.jfr} may be missing, and its
 * events are slow to load, so {@link FlightEventTypes} is used only once the recorder has been
 * started.
 */
final class FlightEvents {
  private static final boolean AVAILABLE = isAvailable();

  /** A flood of rejections must not flood the recording. */
  private static final long REJECTIONS_PERIOD_NANOS = MILLISECONDS.toNanos(100);

  private final String pool;
  private final AtomicLong nextRejectionsAt = new AtomicLong(System.nanoTime());

  FlightEvents(String pool) {
    this.pool = pool;
  }

  /** Whether a recording may be running. It is one read of a flag. */
  static boolean mayRecord() {
    return AVAILABLE && FlightRecorder.isInitialized();
  }

  /** Writes an event if a recording may be running. No failure to do so reaches the caller. */
  static void record(Runnable write) {
    try {
      if (mayRecord()) {
        write.run();
      }
    } catch (VirtualMachineError | LinkageError shortOfMemory) {
      // The caller has a task or an alarm to deal with.
    }
  }

  /** Returns what to run when the entry's task has ended, or null if nothing records slow tasks. */
  @Nullable Runnable taskStarted(Runnable entry) {
    try {
      return FlightEventTypes.beginTask(pool, entry);
    } catch (VirtualMachineError | LinkageError shortOfMemory) {
      return null; // The task must run.
    }
  }

  void rejected(LongSupplier total) {
    long due = nextRejectionsAt.get();
    long now = System.nanoTime();
    if (now - due >= 0 && nextRejectionsAt.compareAndSet(due, now + REJECTIONS_PERIOD_NANOS)) {
      record(() -> FlightEventTypes.rejections(pool, total.getAsLong()));
    }
  }

  private static boolean isAvailable() {
    try {
      boolean unused = FlightRecorder.isInitialized();
      return true;
    } catch (LinkageError missing) {
      return false;
    }
  }
}
