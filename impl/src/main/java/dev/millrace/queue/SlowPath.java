package dev.millrace.queue;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Removing, draining and changing the bound. These <i>edits</i> take a lock, so one runs at a time.
 * This class keeps the count of holes, and lets {@code offer} and {@code poll} wait for an edit
 * that they have run into.
 */
final class SlowPath<E> {
  /** Visiting this many segments costs less than emptying one did. */
  private static final int SEGMENTS_ALWAYS_SWEPT = 16;

  private final ReentrantLock lock = new ReentrantLock();
  private final SegmentList segments;

  /** Holes ever made. Written under the lock, after each hole, so it never overstates. */
  private volatile long holes;

  /** Those of the holes that never held an item. Written under the lock. */
  private volatile long sealedCells;

  /** True while the capacity or {@link #holes} may disagree with the cells. */
  private volatile boolean editing;

  /** The item whose cell is {@link CellState#CLAIMED}. */
  @GuardedBy("lock")
  private @Nullable E claimed;

  /** The cells in segments that have come to hold only holes since the last full sweep. */
  @GuardedBy("lock")
  private long cellsToUnlink;

  SlowPath(SegmentList segments) {
    this.segments = segments;
  }

  /** Returns a lower bound of the dead cells, which is exact if no edit overlaps the call. */
  long deadCells() {
    return holes + segments.taken();
  }

  long sealedCells() {
    return sealedCells;
  }

  boolean isEditing() {
    return editing;
  }

  /** Waits until the edit in progress, if any, is over. */
  @SuppressWarnings("LockNotBeforeTry") // Passing through the lock is all there is to do.
  void awaitEdit() {
    lock.lock();
    lock.unlock();
  }

  /** Waits for the drain that has claimed the head. */
  void awaitDrain() {
    if (lock.isHeldByCurrentThread()) {
      throw takenByDrainTarget();
    }
    awaitEdit();
  }

  /**
   * Reads a cell again that was found claimed. Other threads wait for the drain to end; the drain's
   * own target is shown the item, which has not left yet.
   */
  @Nullable Object readThroughClaim(Supplier<@Nullable Object> read) {
    lock.lock();
    try {
      Object cell = read.get();
      return cell == CellState.CLAIMED ? claimed : cell;
    } finally {
      lock.unlock();
    }
  }

  /** Removes {@code item} from its cell, unless it has left. */
  boolean remove(Segment segment, long index, E item) {
    lock.lock();
    try {
      editing = true;
      return tryMakeHole(segment, index, item);
    } finally {
      editing = false;
      lock.unlock();
    }
  }

  void setCapacity(int newCapacity) {
    lock.lock();
    try {
      boolean shrinking = newCapacity < segments.tail.capacity;
      editing = shrinking;
      segments.tail.capacity = newCapacity;
      if (shrinking) {
        sealTail();
      }
    } finally {
      editing = false;
      lock.unlock();
    }
  }

  /** Moves up to {@code limit} items from the head to {@code target}, and returns how many. */
  int drainTo(Consumer<? super E> target, int limit) {
    lock.lock();
    try {
      if (claimed != null) {
        throw takenByDrainTarget();
      }
      int moved = 0;
      // Goes round again only if consumers took all that there was, and more has come since.
      while (moved == 0 && limit > 0 && segments.headCell() != null) {
        CellCursor<E> cursor = new CellCursor<>(segments, this, segments.tailIndex());
        while (moved < limit && drainOne(cursor, target)) {
          moved++;
        }
      }
      return moved;
    } finally {
      lock.unlock();
      segments.releaseDeadSegments();
    }
  }

  /**
   * Takes items until it finds none. A claim on the head keeps consumers from every cell behind it,
   * so one CAS pays for a whole segment. Chosen on {@code shutdown.now}.
   */
  void takeAll(List<E> target) {
    lock.lock();
    try {
      if (claimed != null) {
        throw takenByDrainTarget();
      }
      CellCursor<E> cursor = new CellCursor<>(segments, this, Long.MAX_VALUE);
      for (E item = cursor.advance(); item != null; item = cursor.advance()) {
        if (cursor.segment().compareAndSet(cursor.index(), item, CellState.CLAIMED)) {
          takeRestOf(cursor.segment(), cursor.index(), item, target);
        }
      }
    } finally {
      lock.unlock();
      segments.releaseDeadSegments();
    }
  }

  private void takeRestOf(Segment segment, long head, E item, List<E> target) {
    Object outcome = item;
    try {
      target.add(item);
      outcome = CellState.TAKEN;
      long tail = segment.skipFilled(Math.max(head, segments.tail.indexAcquire()));
      segment.takeRange(head + 1, Math.min(segment.end, tail), target);
    } finally {
      segment.set(head, outcome);
    }
  }

  @GuardedBy("lock")
  private boolean drainOne(CellCursor<E> cursor, Consumer<? super E> target) {
    for (E item = cursor.advance(); item != null; item = cursor.advance()) {
      if (cursor.segment().compareAndSet(cursor.index(), item, CellState.CLAIMED)) {
        handOver(cursor.segment(), cursor.index(), item, target);
        return true;
      }
    }
    return false;
  }

  @GuardedBy("lock")
  private void handOver(Segment segment, long index, E item, Consumer<? super E> target) {
    Object outcome = item;
    claimed = item;
    try {
      target.accept(item);
      outcome = CellState.TAKEN;
      segments.head.setIndexRelease(index);
    } finally {
      segment.set(index, outcome);
      claimed = null;
    }
  }

  /**
   * Turns the tail cell into a hole. A producer that read the old capacity can be trying to fill no
   * later cell than that one. One attempt is enough: if it fails, a producer has filled the cell
   * instead.
   *
   * <pre>
   *   producer                        shrinker
   *   finds the tail
   *   reads the old capacity
   *                                   writes the new capacity
   *                                   seals the tail, and returns
   *   fails its CAS, starts again
   * </pre>
   */
  @GuardedBy("lock")
  @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
  private void sealTail() {
    long index = segments.tailIndex();
    Segment segment = segments.tail.segment();
    while (segment != null && segment.end <= index) {
      segment = segments.after(segment);
    }
    if (segment != null && segment.start <= index && tryMakeHole(segment, index, null)) {
      sealedCells++;
    }
  }

  @GuardedBy("lock")
  @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
  private boolean tryMakeHole(Segment segment, long index, @Nullable E expected) {
    if (!segment.tryMakeHole(index, expected)) {
      return false;
    }
    holes++;
    if (segment.hasOnlyHoles()) {
      cellsToUnlink += segment.length();
      sweepIfWorthwhile();
    }
    return true;
  }

  /**
   * A full sweep walks the whole list, so it waits until there are as many cells to free as there
   * are items. The first few segments are swept every time, since every search passes through them.
   */
  @GuardedBy("lock")
  private void sweepIfWorthwhile() {
    if (cellsToUnlink >= segments.tailIndex() - deadCells()) {
      cellsToUnlink = 0;
      segments.unlinkSegmentsOfHoles(Integer.MAX_VALUE);
    } else {
      segments.unlinkSegmentsOfHoles(SEGMENTS_ALWAYS_SWEPT);
    }
  }

  private static IllegalStateException takenByDrainTarget() {
    return new IllegalStateException("The target of drainTo must not take from the same queue");
  }
}
