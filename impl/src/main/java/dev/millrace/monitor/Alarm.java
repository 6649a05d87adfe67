package dev.millrace.monitor;

import java.util.List;
import java.util.Optional;

/**
 * A report that a pool has a problem, or no longer has it. Its {@code toString} is one line,
 * suitable for a log. Millrace implements this, and may add methods.
 */
public interface Alarm {
  /** What an alarm is about. */
  enum Kind {
    /** The queue has stayed above a share of its bound. */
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

  /** {@return the pool at that moment} */
  PoolStats stats();

  /** {@return the stack of a worker that is stuck or busy, or else an empty list} */
  List<StackTraceElement> stack();

  /** {@return the latest exception, for {@link Kind#FAILURES}} */
  Optional<Throwable> failure();
}
