package dev.millrace.monitor;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A report that a pool has a problem, or no longer has it. Its {@code toString} is one line,
 * suitable for a log. Millrace implements this, and may add methods.
 */
public interface Alarm {
  /** What an alarm is about. */
  enum Kind {
    /** The queue has stayed above a share of its bound, or has no bound and has stayed long. */
    QUEUE_FILLING,

    /** Every worker has stayed busy. */
    ALL_BUSY,

    /** Tasks have been rejected. */
    REJECTIONS,

    /** Tasks have thrown. */
    FAILURES,

    /** A task is waiting too long, or has done so. */
    LONG_WAIT,

    /** A task is running too long, or has done so. */
    LONG_RUN
  }

  /** {@return what it is about} */
  Kind kind();

  /** {@return whether it says that the trouble is over} */
  boolean cleared();

  /** {@return what was seen, in words} */
  String message();

  /**
   * {@return the pool at the time of the trouble} For tasks that were rejected, or that waited or
   * ran too long, that is the time of the first one.
   */
  PoolStats stats();

  /**
   * {@return the stack of a worker that is stuck, or else of one that is busy, or else an empty
   * list}
   */
  List<StackTraceElement> stack();

  /** {@return the latest exception, for {@link Kind#FAILURES}} */
  Optional<Throwable> failure();

  /**
   * {@return what the workers were doing, if it is raised for a stall that still lasts} Those are a
   * queue that is filling, busy workers, and a task that is still waiting or running.
   */
  Optional<Diagnosis> diagnosis();

  /** {@return the same as plain values, as {@link PoolStats#toMap} describes} */
  default Map<String, Object> toMap() {
    return new PlainMap()
        .put("kind", kind().name())
        .put("cleared", cleared())
        .put("message", message())
        .put("stats", stats().toMap())
        .putStack("stack", stack())
        .putIfPresent("failure", failure().map(Throwable::toString))
        .putIfPresent("diagnosis", diagnosis().map(Diagnosis::toMap))
        .build();
  }
}
