package dev.millrace.queue;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Stays one item ahead, so that {@link #hasNext} keeps its word. It removes by cell, and so never
 * takes an item's twin.
 */
final class ItemIterator<E> implements Iterator<E> {
  private final WaitingQueue<E> queue;
  private final Cursor<E> cursor;
  private @Nullable E next;
  private @Nullable E last;
  private Segment lastSegment;
  private long lastIndex;

  ItemIterator(WaitingQueue<E> queue, Cursor<E> cursor) {
    this.queue = queue;
    this.cursor = cursor;
    this.next = cursor.advance();
    this.lastSegment = cursor.segment();
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public E next() {
    E item = next;
    if (item == null) {
      throw new NoSuchElementException();
    }
    last = item;
    lastSegment = cursor.segment();
    lastIndex = cursor.index();
    next = cursor.advance();
    return item;
  }

  @Override
  public void remove() {
    E item = last;
    if (item == null) {
      throw new IllegalStateException("remove() must follow next()");
    }
    last = null;
    queue.remove(lastSegment, lastIndex, item);
  }
}
