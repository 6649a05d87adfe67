package dev.millrace.queue;

/**
 * All that a producer needs in order to add an item to a {@link FifoStore}: where the tail is, and
 * whether there is room. They share one cache line, which consumers never write.
 */
public abstract class Tail extends PositionHint {
  /** The store's bound. This is its only copy, and {@link SlowPath} writes it under its lock. */
  volatile int capacity;

  /**
   * A lower bound of the dead cells. Their number only grows, so an old count never shows room that
   * is not there. Producers race to write it.
   */
  volatile long knownDead;

  private Tail(Segment first, int capacity) {
    super(first);
    this.capacity = capacity;
  }

  static Tail at(Segment first, int capacity) {
    return new Padded(first, capacity);
  }

  /**
   * Tries the hinted cell once. False does not mean that the store is full. After true, the caller
   * must call {@link ConsumerWaiters#signal}.
   *
   * <p>The hint is never ahead of the tail, so if its cell is empty, that cell is the tail.
   */
  public final boolean tryOffer(Object item) {
    Segment segment = segment();
    long index = indexAcquire();
    if (!isKnownToHaveRoomAt(index) || !segment.tryFill(index, item)) {
      return false;
    }
    setIndexRelease(index + 1);
    return true;
  }

  /** Returns about how many cells have been filled. */
  public final long hintedIndex() {
    return indexAcquire();
  }

  /** The capacity must be read after the index was: {@code SlowPath.sealTail} relies on it. */
  final boolean isKnownToHaveRoomAt(long index) {
    return index - knownDead < capacity;
  }

  @SuppressWarnings("unused")
  private static final class Padded extends Tail {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;

    Padded(Segment first, int capacity) {
      super(first, capacity);
    }
  }
}
