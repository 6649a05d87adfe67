package dev.millrace.engine.worker;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The times of the task that one worker is running, in a pool that is timed. Only the worker writes
 * them. It uses release stores, since volatile ones would add two fences to every task.
 */
public abstract class TaskClock extends Padding {
  private static final VarHandle STARTED_AT =
      Handles.field(MethodHandles.lookup(), "startedAt", long.class);

  private static final VarHandle WAITED =
      Handles.field(MethodHandles.lookup(), "waited", long.class);

  /** 0 between tasks. */
  @SuppressWarnings("UnusedVariable") // It is read through its handle.
  private long waited;

  /** {@link TaskListener#NO_TIME} between tasks. */
  private long startedAt;

  // Only the worker reads these.
  private long lastStart;
  private long lastEnd;

  private TaskClock() {}

  /** Returns a clock that is stopped. */
  public static TaskClock create() {
    TaskClock clock = new Padded();
    // These calls also link the handle, which a worker could not do on a full heap.
    clock.start(0, 0);
    clock.stop(0);
    return clock;
  }

  /** Records the start of a task, and how long it has waited. */
  public final void start(long now, long waitedNanos) {
    WAITED.setRelease(this, waitedNanos);
    STARTED_AT.setRelease(this, now);
  }

  /** Records its end. */
  public final void stop(long now) {
    lastStart = startedAt;
    lastEnd = now;
    STARTED_AT.setRelease(this, TaskListener.NO_TIME);
    WAITED.setRelease(this, 0L);
  }

  /** Returns how long the present task has run, or 0 if there is none. Any thread may ask. */
  public final long ageAt(long now) {
    long start = (long) STARTED_AT.getAcquire(this);
    return start == TaskListener.NO_TIME ? 0 : Math.max(0, now - start);
  }

  final long waited() {
    return (long) WAITED.getAcquire(this);
  }

  final long lastStart() {
    return lastStart;
  }

  final long lastEnd() {
    return lastEnd;
  }

  @SuppressWarnings("unused")
  private static final class Padded extends TaskClock {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;
  }
}
