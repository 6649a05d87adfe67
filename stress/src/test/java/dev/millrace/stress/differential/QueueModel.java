package dev.millrace.stress.differential;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** What a {@code MillraceQueue} should do for one thread, written the plain way. */
final class QueueModel extends AbstractQueue<Integer> {
  /** Compared by identity, which tells equal items apart. */
  private static final class Cell {
    final int item;
    final long position;

    Cell(int item, long position) {
      this.item = item;
      this.position = position;
    }
  }

  private final List<Cell> cells = new ArrayList<>();
  private long offered;
  private int capacity;

  QueueModel(int capacity) {
    this.capacity = capacity;
  }

  int capacity() {
    return capacity;
  }

  void setCapacity(int value) {
    if (value < 1) {
      throw new IllegalArgumentException();
    }
    capacity = value;
  }

  int drainTo(Collection<Integer> target, int most) {
    int moved = 0;
    while (moved < most && !isEmpty()) {
      target.add(peek());
      cells.remove(0);
      moved++;
    }
    return moved;
  }

  @Override
  public boolean offer(Integer item) {
    Cell cell = new Cell(item, offered++);
    return size() < capacity && cells.add(cell);
  }

  @Override
  public Integer poll() {
    return cells.isEmpty() ? null : cells.remove(0).item;
  }

  @Override
  public Integer peek() {
    return cells.isEmpty() ? null : cells.get(0).item;
  }

  @Override
  public int size() {
    return cells.size();
  }

  /** Weakly consistent as the real one is: it stays one item ahead, and ignores later offers. */
  @Override
  public Iterator<Integer> iterator() {
    return new Iterator<>() {
      private final long limit = offered;
      private Cell next = between(-1, limit);
      private Cell last;

      @Override
      public boolean hasNext() {
        return next != null;
      }

      @Override
      public Integer next() {
        if (next == null) {
          throw new NoSuchElementException();
        }
        last = next;
        next = between(last.position, limit);
        return last.item;
      }

      @Override
      public void remove() {
        if (last == null) {
          throw new IllegalStateException();
        }
        cells.remove(last);
        last = null;
      }
    };
  }

  private Cell between(long position, long limit) {
    return cells.stream()
        .filter(cell -> cell.position > position && cell.position < limit)
        .findFirst()
        .orElse(null);
  }
}
