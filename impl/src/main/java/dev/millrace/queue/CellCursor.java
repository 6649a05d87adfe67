package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/** Visits items from the head onwards, never the same cell twice. One thread uses it. */
final class CellCursor<E> {
  private final SegmentList segments;
  private final SlowPath<E> slowPath;
  private final long limit;
  private Segment segment;
  private long nextIndex;

  /** Makes a cursor over the cells before {@code limit}. */
  CellCursor(SegmentList segments, SlowPath<E> slowPath, long limit) {
    this(segments, slowPath, limit, segments.head);
  }

  private CellCursor(SegmentList segments, SlowPath<E> slowPath, long limit, PositionHint start) {
    this.segments = segments;
    this.slowPath = slowPath;
    this.limit = limit;
    this.segment = start.segment();
    this.nextIndex = start.indexAcquire();
  }

  /** Returns a cursor over the cells that are yet to be filled, and perhaps a few before them. */
  static <E> CellCursor<E> fromTail(SegmentList segments, SlowPath<E> slowPath) {
    return new CellCursor<>(segments, slowPath, Long.MAX_VALUE, segments.tail);
  }

  /** Moves to the next item and returns it, or returns null at the tail or the limit. */
  @SuppressWarnings("unchecked") // A cell holds null, a CellState or an item.
  @Nullable E advance() {
    while (findCellThatIsNotDead()) {
      Object cell = read(segment, nextIndex);
      if (cell == null) {
        return null;
      }
      nextIndex++;
      if (!CellState.isDead(cell)) {
        return (E) cell;
      }
    }
    return null;
  }

  /** Works like {@link #advance}, but passes over a claimed cell, and so never waits. */
  @SuppressWarnings("unchecked") // A cell holds null, a CellState or an item.
  @Nullable E advanceWithoutWaiting() {
    Object cell = CellState.CLAIMED;
    while (cell instanceof CellState) {
      cell = findCellThatIsNotDead() ? segment.get(nextIndex++) : null;
    }
    return (E) cell;
  }

  /** The segment of the item last returned. */
  Segment segment() {
    return segment;
  }

  /** The index of the item last returned. */
  long index() {
    return nextIndex - 1;
  }

  private boolean findCellThatIsNotDead() {
    while (true) {
      if (!segment.hasOnlyHoles()) {
        nextIndex = segment.skipDead(nextIndex);
        if (nextIndex < segment.end) {
          return nextIndex < limit;
        }
      }
      Segment next = segments.after(segment);
      if (next == null) {
        return false;
      }
      segment = next;
    }
  }

  private @Nullable Object read(Segment from, long index) {
    Object cell = from.get(index);
    return cell == CellState.CLAIMED ? slowPath.readThroughClaim(() -> from.get(index)) : cell;
  }
}
