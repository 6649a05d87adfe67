package dev.millrace.queue;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Stays one item ahead, so that {@link #hasNext} keeps its word. It never removes an item's twin.
 */
final class ItemIterator<E> implements Iterator<E> {
  private final WaitingQueue<E> queue;
  private final Walk<E> walk;
  private final Runnable afterRemoval;
  private @Nullable E next;
  private @Nullable BooleanSupplier lastRemover;

  ItemIterator(WaitingQueue<E> queue, Walk<E> walk, Runnable afterRemoval) {
    this.queue = queue;
    this.walk = walk;
    this.afterRemoval = afterRemoval;
    this.next = walk.advance();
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
    lastRemover = walk.removerOf(item);
    next = walk.advance();
    return item;
  }

  @Override
  public void remove() {
    BooleanSupplier remover = lastRemover;
    if (remover == null) {
      throw new IllegalStateException("remove() must follow next()");
    }
    lastRemover = null;
    if (queue.remove(remover)) {
      afterRemoval.run();
    }
  }
}
