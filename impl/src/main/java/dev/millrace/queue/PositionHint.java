package dev.millrace.queue;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.PaddedCounter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Where a search for the head or the tail starts. Both parts are hints, updated separately: either
 * may lag, or even move back, but neither is ever ahead of the true end.
 *
 * <p>The queue does not use the counter. It is for a pool that must count at this end, and can do
 * so without another cache line.
 */
abstract class PositionHint extends PaddedCounter {
  private static final VarHandle SEGMENT =
      Handles.field(MethodHandles.lookup(), "segment", Segment.class);
  private static final VarHandle INDEX = Handles.field(MethodHandles.lookup(), "index", long.class);

  private volatile Segment segment;

  @SuppressWarnings("unused") // Through INDEX.
  private long index;

  PositionHint(Segment segment) {
    this.segment = segment;
  }

  final Segment segment() {
    return segment;
  }

  final boolean compareAndSetSegment(Segment expected, Segment value) {
    return SEGMENT.compareAndSet(this, expected, value);
  }

  /** Pairs with {@link #setIndexRelease}: the reader sees the cells that the writer had passed. */
  final long indexAcquire() {
    return (long) INDEX.getAcquire(this);
  }

  /** A volatile store here would add a second fence to every offer and poll. */
  final void setIndexRelease(long value) {
    INDEX.setRelease(this, value);
  }
}
