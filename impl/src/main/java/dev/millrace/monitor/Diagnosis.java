package dev.millrace.monitor;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What a pool's trouble is, if it has any, with the evidence. Its {@code toString} is a report of
 * several lines. It keeps no task or thread alive. Millrace implements this, and may add methods.
 */
public interface Diagnosis {
  /** The trouble. A later version may add others. */
  enum Verdict {
    /** No task is running or waiting. */
    IDLE,
    /** Tasks run, and none has to wait. */
    KEEPING_UP,
    /** Tasks wait for a thread, and the workers leave the cores free. */
    TOO_FEW_THREADS,
    /**
     * Tasks wait for a thread, and the workers compute on every core that they can get.
     *
     * <p>The frame that it names is from one look, so confirm it with a profiler.
     */
    CPU_BOUND,
    /**
     * Most busy workers have long been in calls that use no CPU.
     *
     * <p>That is at least half of them, for all the time of watching. With timing, their tasks must
     * also have run for a second, or for four times the usual run if that is less. A wait for a
     * latch, a semaphore or a connection pool can look the same.
     */
    SLOW_DEPENDENCY,
    /** Most busy workers wait for one lock. */
    LOCK_CONTENTION,
    /** Workers wait for a lock whose owner is in a deadlock. */
    DEADLOCK,
    /**
     * Most workers wait for tasks that are queued on the same pool.
     *
     * <p>For a {@code CompletableFuture} or {@code invokeAny} the summary says "most likely", since
     * nothing shows which task they wait for.
     */
    WAITING_FOR_QUEUED_TASKS,
    /**
     * One kind of task crowds the others out of the queue, or one key has most of it.
     *
     * <p>A label floods with three quarters of a long queue, in a pool that has other kinds of
     * task. A key floods with half of the waiting tasks and at least eight, or when its tasks are
     * being refused.
     */
    FLOOD,
    /**
     * The tasks of a key wait behind one of theirs that does not end.
     *
     * <p>If another trouble holds up the whole pool, that is the verdict, and the summary names the
     * key too.
     */
    STUCK_KEY,
    /**
     * Virtual threads wait while they are pinned to their carriers, so others cannot run.
     *
     * <p>They hold at least half of the JVM's carriers. Fewer are named in the summary of another
     * verdict. Only a park or a sleep shows a pinned thread, and the JDK's {@code
     * jdk.VirtualThreadPinned} event has the rest.
     */
    PINNED;

    /** {@return whether anything is wrong} */
    public boolean isTrouble() {
      return this != IDLE && this != KEEPING_UP;
    }
  }

  /** {@return the trouble} If there are several, it is the one to mend first. */
  Verdict verdict();

  /** {@return the verdict and its main evidence, in plain words} */
  String summary();

  /** {@return what to try, or an empty string if nothing is wrong} */
  String advice();

  /**
   * {@return about how many threads would do, for {@link Verdict#TOO_FEW_THREADS}}
   *
   * <p>That many would take the present arrivals and a quarter more, and clear the queue in a
   * second. It stops at about what would fill the cores. Callers that wait for their answers hide
   * the true demand, so ask again after a resize.
   */
  OptionalInt suggestedThreads();

  /** {@return the busy workers by where they stand} Those that have stood longest come first. */
  List<WorkerGroup> workers();

  /** {@return the commonest labels among the waiting tasks, in order, each with its share of 1} */
  Map<String, Double> queuedLabels();

  /** {@return what could not be known, and why, in plain words} */
  List<String> unknowns();

  /** {@return the pool at that moment} */
  PoolStats stats();

  /** {@return the same as plain values, as {@link PoolStats#toMap} describes} */
  default Map<String, Object> toMap() {
    return new PlainMap()
        .put("verdict", verdict().name())
        .put("summary", summary())
        .put("advice", advice())
        .putIfPresent("suggestedThreads", suggestedThreads())
        .put("workers", workers().stream().map(WorkerGroup::toMap).toList())
        .put("queuedLabels", queuedLabels())
        .put("unknowns", unknowns())
        .put("stats", stats().toMap())
        .build();
  }
}
