package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/**
 * The linked segments, and the methods that move along them. Nothing here blocks.
 *
 * <p>Always true:
 *
 * <ul>
 *   <li>Empty cells come after all others. The first of them is the <i>tail</i>.
 *   <li>Only the first cell that is not dead, the <i>head</i>, is ever taken or claimed. While it
 *       is claimed, the slow path may also take the cells behind it.
 *   <li>A link skips nothing but holes, and the head segment is never retired.
 * </ul>
 *
 * Do not assume that a segment starts where the one before it ends, or that the tail's hint is at
 * or after the head's.
 */
final class SegmentList {
  /** Small, since applications keep many idle pools. */
  private static final int FIRST_SEGMENT_LENGTH = 8;

  final Head head;
  final Tail tail;
  private final int maxSegmentLength;

  SegmentList(int capacity, int maxSegmentLength) {
    Segment first = new Segment(0, Math.min(FIRST_SEGMENT_LENGTH, maxSegmentLength));
    this.head = Head.at(first);
    this.tail = Tail.at(first, capacity);
    this.maxSegmentLength = maxSegmentLength;
  }

  /** Returns what the head held at some instant of the call: an item, a claim, or null. */
  @Nullable Object headCell() {
    while (true) {
      Segment segment = head.segment();
      long index = segment.skipDead(head.indexAcquire());
      if (index < segment.end) {
        Object cell = segment.get(index);
        if (!CellState.isDead(cell)) {
          return cell;
        }
      } else if (!moveHeadPast(segment)) {
        return null;
      }
    }
  }

  /** Brings the head up to date, after cells have died without passing through a poll. */
  void releaseDeadSegments() {
    headCell();
  }

  /** Returns how many items had left through the head at some instant of the call. */
  long taken() {
    while (true) {
      Segment segment = head.segment();
      long index = segment.skipDead(head.indexAcquire());
      if (index < segment.end || !moveHeadPast(segment)) {
        return segment.takenBefore(Math.min(index, segment.end));
      }
    }
  }

  /** Returns where the tail was at some instant of the call. That cell exists. */
  long tailIndex() {
    while (true) {
      Segment segment = tail.segment();
      long index = segment.skipFilled(tail.indexAcquire());
      if (index < segment.end) {
        return index;
      }
      moveTailPast(segment);
    }
  }

  /**
   * Moves the head past a segment of dead cells. Returns false if that is the last segment, in
   * which case the queue is empty.
   */
  boolean moveHeadPast(Segment dead) {
    Segment next = dead.next();
    if (next == null) {
      return false;
    }
    if (next != dead) {
      next.carryCountFrom(dead);
      if (head.compareAndSetSegment(dead, next)) {
        dead.retire();
      }
    }
    return true;
  }

  /** Moves the tail past a segment of filled cells, adding the next segment if there is none. */
  void moveTailPast(Segment filled) {
    if (filled.next() == null) {
      int length = Math.min(2 * filled.length(), maxSegmentLength);
      filled.compareAndSetNext(null, new Segment(filled.end, length));
    }
    Segment next = after(filled);
    if (next != null) {
      tail.compareAndSetSegment(filled, next);
    }
  }

  /**
   * Returns where to go on from {@code segment}, or null if it is the last. From a retired segment
   * that is the head, which may lie before it.
   */
  @Nullable Segment after(Segment segment) {
    Segment next = segment.next();
    return next == segment ? head.segment() : next;
  }

  /**
   * Unlinks the segments that hold only holes. The last segment stays, because producers link to
   * it. So does the one right after the head, because a consumer may be about to make it the head.
   *
   * @param mostKept how many other segments it visits before it stops
   */
  void unlinkSegmentsOfHoles(int mostKept) {
    Segment kept = head.segment().next();
    int passed = 0;
    while (kept != null && isAheadOfHead(kept) && passed < mostKept) {
      Segment candidate = kept.next();
      Segment following = candidate == null ? null : candidate.next();
      if (candidate == null || following == null) {
        return;
      }
      if (candidate.hasOnlyHoles() && candidate != kept && following != candidate) {
        unlink(kept, candidate, following);
      } else {
        kept = candidate;
        passed++;
      }
    }
  }

  private void unlink(Segment before, Segment holesOnly, Segment following) {
    // Retiring without the second check would break the list:
    //   consumer                           slow path
    //   makes `before` the head
    //   reads before.next: `holesOnly`
    //                                      links `before` to `following`
    //                                      retires `holesOnly`
    //   makes `holesOnly` the head
    if (before.compareAndSetNext(holesOnly, following) && isAheadOfHead(before)) {
      holesOnly.retire();
    }
  }

  private boolean isAheadOfHead(Segment segment) {
    return head.segment().start < segment.start;
  }
}
