package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/** All that a consumer needs in order to take an item from a {@link FifoStore}. */
public abstract class Head extends PositionHint {
  /** What {@link #tryPoll} returns if another consumer was quicker. */
  public static final Object LOST = CellState.TAKEN;

  private Head(Segment first) {
    super(first);
  }

  static Head at(Segment first) {
    return new Padded(first);
  }

  /**
   * Tries the hinted cell once, and returns an item, {@link #LOST} or null. Null does not mean that
   * the store is empty. After an item, the caller must call {@link ProducerWaiters#signal}.
   *
   * <p>The hint is never ahead of the head, so if its cell holds an item, that item is the first.
   */
  public final @Nullable Object tryPoll() {
    Segment segment = segment();
    long index = indexAcquire();
    Object cell = segment.tryTake(index);
    if (cell != null && cell != LOST) {
      setIndexRelease(index + 1);
    }
    return cell;
  }

  @SuppressWarnings("unused")
  private static final class Padded extends Head {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;

    Padded(Segment first) {
      super(first);
    }
  }
}
