package dev.millrace.queue;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queue without its waiting: {@link #offer} and {@link #poll} each take effect in one CAS on a
 * cell. There is no size counter. The size is the tail's index less the dead cells, and producers
 * work from a stale count of those until it says that the queue is full.
 */
final class BoundedQueue<E> implements Items<E> {
  /**
   * How long a thread that has lost a cell stays away, so that the winner works through several
   * cache lines instead of trading one back and forth. Chosen on {@code throughput}.
   */
  private static final long PAUSE_NANOS = 2_000;

  private final Parking parking;
  private final Chain chain;
  private final Editor<E> editor;

  /** A lower bound of the dead cells. Producers race to write it; any value is a safe one. */
  private volatile long knownDead;

  BoundedQueue(int capacity, int maxSegmentLength, Parking parking) {
    this.parking = parking;
    this.chain = new Chain(maxSegmentLength);
    this.editor = new Editor<>(chain, capacity);
  }

  @Override
  public boolean offer(E item) {
    End tail = chain.tail;
    while (true) {
      Segment segment = tail.segment();
      long index = segment.skipFilled(tail.indexAcquire());
      if (index >= segment.end) {
        chain.moveTailPast(segment);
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

  @SuppressWarnings("unchecked") // A cell that is not a mark is an item.
  @Override
  public @Nullable E poll() {
    End head = chain.head;
    while (true) {
      Segment segment = head.segment();
      long index = segment.skipDead(head.indexAcquire());
      if (index >= segment.end) {
        if (!chain.moveHeadPast(segment)) {
          return null;
        }
        continue;
      }
      Object cell = segment.get(index);
      if (cell == null) {
        return null;
      }
      if (cell == Mark.CLAIMED) {
        editor.awaitDrain();
      } else if (!Mark.isDead(cell) && segment.compareAndSet(index, cell, Mark.TAKEN)) {
        head.setIndexRelease(index + 1);
        return (E) cell;
      } else {
        pause();
      }
    }
  }

  @SuppressWarnings("unchecked") // A cell that is not a mark is an item.
  @Override
  public @Nullable E peek() {
    Object cell = chain.headCell();
    return (E) (cell == Mark.CLAIMED ? editor.readThroughClaim(chain::headCell) : cell);
  }

  /** Never blocks: a claimed item counts, since it may yet come back. */
  @Override
  public boolean hasItems() {
    return chain.headCell() != null;
  }

  @Override
  public boolean hasRoom() {
    return hasRoomAt(chain.tailIndex());
  }

  /** Reads the tail first, so that traffic during the call cannot carry it past the bound. */
  @Override
  public int size() {
    long size = chain.tailIndex() - editor.deadCells();
    if (size > 0) {
      return (int) Math.min(size, Integer.MAX_VALUE);
    }
    return hasItems() ? 1 : 0;
  }

  @Override
  public int capacity() {
    return editor.capacity();
  }

  @Override
  public void setCapacity(int capacity) {
    editor.setCapacity(capacity);
  }

  @Override
  public int drainTo(Consumer<? super E> target, int limit) {
    return editor.drainTo(target, limit);
  }

  @Override
  public void takeAll(List<E> target) {
    editor.takeAll(target);
  }

  @Override
  public long accepted() {
    return chain.tailIndex() - editor.sealedCells();
  }

  @Override
  public long progress() {
    return chain.head.indexAcquire();
  }

  @Override
  public List<E> heads() {
    return Stream.ofNullable(peek()).toList();
  }

  /** Returns a count that grows with every item that is added. */
  long everAdded() {
    return chain.tailIndex();
  }

  boolean remove(Segment segment, long index, E item) {
    return editor.remove(segment, index, item);
  }

  /** Returns a cursor that also visits what arrives while it moves. */
  @Override
  public Walk<E> cursor() {
    return walkTo(Long.MAX_VALUE);
  }

  /** Returns a cursor that stops at the present tail, however fast producers are. */
  @Override
  public Walk<E> cursorToPresentTail() {
    return walkTo(chain.tailIndex());
  }

  /** It removes by cell, and so never takes an item's twin. */
  private Walk<E> walkTo(long limit) {
    Cursor<E> cursor = new Cursor<>(chain, editor, limit);
    return new Walk<>() {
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

  /** The capacity must be read after the tail was found: {@code Editor.sealTail} relies on it. */
  private boolean hasRoomAt(long tailIndex) {
    return tailIndex - knownDead < editor.capacity() || recountRoomAt(tailIndex);
  }

  /**
   * "Full" must have been true at some instant. It was when no edit was half done, provided that
   * the dead cells, which only grow, are counted after that instant.
   */
  private boolean recountRoomAt(long tailIndex) {
    while (true) {
      int capacity = editor.capacity();
      boolean settled = !editor.isUnsettled();
      long dead = editor.deadCells();
      if (tailIndex - dead < capacity) {
        knownDead = dead;
        return true;
      }
      if (settled) {
        return false;
      }
      editor.awaitSettled();
    }
  }

  private void pause() {
    parking.spinFor(PAUSE_NANOS);
  }
}
