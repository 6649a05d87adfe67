package dev.millrace.queue;

import dev.millrace.concurrent.Parking;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bounded first-in, first-out store, in which {@link #offer} and {@link #poll} each take effect
 * with one CAS on a cell. There is no size counter. The size is the tail's index minus the number
 * of dead cells. Producers use an old count of the dead cells, and count again only when that says
 * that the store is full.
 */
final class FifoStore<E> implements ItemStore<E> {
  /**
   * How long a thread pauses after losing a CAS on a cell. The winner then works through several
   * cache lines, instead of the two trading one line back and forth. Chosen on {@code throughput}.
   */
  private static final long PAUSE_NANOS = 2_000;

  private final Parking parking;
  private final SegmentList segments;
  private final Tail tail;
  private final SlowPath<E> slowPath;

  FifoStore(int capacity, int maxSegmentLength, Parking parking) {
    this.parking = parking;
    this.segments = new SegmentList(capacity, maxSegmentLength);
    this.tail = segments.tail;
    this.slowPath = new SlowPath<>(segments);
  }

  @Override
  public boolean offer(E item) {
    while (true) {
      Segment segment = tail.segment();
      long index = segment.skipFilled(tail.indexAcquire());
      if (index >= segment.end) {
        segments.moveTailPast(segment);
      } else if (!hasRoomAt(index)) {
        return false;
      } else if (segment.compareAndSet(index, null, item)) {
        tail.setIndexRelease(index + 1);
        return true;
      } else {
        pause();
      }
    }
  }

  /** The item will lie at the present tail, or behind the few that get in before it. */
  @Override
  public boolean offer(E item, Consumer<BooleanSupplier> removers) {
    CellCursor<E> cursor = CellCursor.fromTail(segments, slowPath);
    removers.accept(() -> findAndRemove(cursor, item));
    return offer(item);
  }

  private boolean findAndRemove(CellCursor<E> cursor, E item) {
    for (E found = cursor.advance(); found != null; found = cursor.advance()) {
      if (found == item) {
        return remove(cursor.segment(), cursor.index(), item);
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // A cell holds null, a CellState or an item.
  @Override
  public @Nullable E poll() {
    Head head = segments.head;
    while (true) {
      Segment segment = head.segment();
      long index = segment.skipDead(head.indexAcquire());
      if (index >= segment.end) {
        if (!segments.moveHeadPast(segment)) {
          return null;
        }
        continue;
      }
      Object cell = segment.get(index);
      if (cell == null) {
        return null;
      }
      if (cell == CellState.CLAIMED) {
        slowPath.awaitDrain();
      } else if (!CellState.isDead(cell) && segment.compareAndSet(index, cell, CellState.TAKEN)) {
        head.setIndexRelease(index + 1);
        return (E) cell;
      } else {
        pause();
      }
    }
  }

  @SuppressWarnings("unchecked") // A cell holds null, a CellState or an item.
  @Override
  public @Nullable E peek() {
    Object cell = segments.headCell();
    return (E) (cell == CellState.CLAIMED ? slowPath.readThroughClaim(segments::headCell) : cell);
  }

  /** Never blocks: a claimed item counts, since it may yet come back. */
  @Override
  public boolean hasItems() {
    return segments.headCell() != null;
  }

  @Override
  public boolean hasRoom() {
    return hasRoomAt(segments.tailIndex());
  }

  /** Reads the tail first, so that traffic during the call cannot carry it past the bound. */
  @Override
  public int size() {
    long size = segments.tailIndex() - slowPath.deadCells();
    if (size > 0) {
      return (int) Math.min(size, Integer.MAX_VALUE);
    }
    return hasItems() ? 1 : 0;
  }

  @Override
  public int capacity() {
    return tail.capacity;
  }

  @Override
  public void setCapacity(int capacity) {
    slowPath.setCapacity(capacity);
  }

  @Override
  public int drainTo(Consumer<? super E> target, int limit) {
    return slowPath.drainTo(target, limit);
  }

  @Override
  public void takeAll(List<E> target) {
    slowPath.takeAll(target);
  }

  @Override
  public long accepted() {
    return segments.tailIndex() - slowPath.sealedCells();
  }

  @Override
  public long progress() {
    return segments.head.indexAcquire();
  }

  @Override
  public Tail tail() {
    return tail;
  }

  @Override
  public Head join() {
    return segments.head;
  }

  @Override
  public List<E> heads() {
    E first = peek();
    return first == null ? List.of() : List.of(first);
  }

  @Override
  public Stream<E> glance() {
    CellCursor<E> cursor = new CellCursor<>(segments, slowPath, segments.tailIndex());
    return Stream.iterate(
        cursor.advanceWithoutWaiting(), Objects::nonNull, last -> cursor.advanceWithoutWaiting());
  }

  /** Returns a count that grows with every item that is added. */
  long everAdded() {
    return segments.tailIndex();
  }

  boolean remove(Segment segment, long index, E item) {
    return slowPath.remove(segment, index, item);
  }

  /** Returns a cursor that also visits what arrives while it moves. */
  @Override
  public ItemCursor<E> cursor() {
    return cursorTo(Long.MAX_VALUE);
  }

  /** Returns a cursor that stops at the present tail, however fast producers are. */
  @Override
  public ItemCursor<E> cursorToPresentTail() {
    return cursorTo(segments.tailIndex());
  }

  /** The cursor removes by cell, so it never removes another item that is merely equal. */
  private ItemCursor<E> cursorTo(long limit) {
    CellCursor<E> cursor = new CellCursor<>(segments, slowPath, limit);
    return new ItemCursor<>() {
      @Override
      public @Nullable E advance() {
        return cursor.advance();
      }

      @Override
      public BooleanSupplier removerOf(E item) {
        Segment segment = cursor.segment();
        long index = cursor.index();
        return () -> remove(segment, index, item);
      }
    };
  }

  private boolean hasRoomAt(long tailIndex) {
    return tail.isKnownToHaveRoomAt(tailIndex) || recountRoomAt(tailIndex);
  }

  /**
   * Counts the dead cells again. To be linearizable, an answer of "full" must have been true at
   * some instant. It was true at an instant when no edit was under way, provided that the dead
   * cells, whose number only grows, are counted after that instant.
   */
  private boolean recountRoomAt(long tailIndex) {
    while (true) {
      int capacity = tail.capacity;
      boolean noEdit = !slowPath.isEditing();
      long dead = slowPath.deadCells();
      if (tailIndex - dead < capacity) {
        tail.knownDead = dead;
        return true;
      }
      if (noEdit) {
        return false;
      }
      slowPath.awaitEdit();
    }
  }

  private void pause() {
    parking.spinFor(PAUSE_NANOS);
  }
}
