package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one item ahead, so that {@link #next} succeeds whenever {@link #hasNext} said so. It
 * removes the very item that it returned, and never an equal one.
 */
final class ItemIterator<E> implements Iterator<E> {
  private final WaitingQueue<E> queue;
  private final ItemCursor<E> cursor;
  private final Consumer<? super E> afterRemoval;
  private @Nullable E next;
  private @Nullable E last;
  private @Nullable BooleanSupplier lastRemover;

  ItemIterator(WaitingQueue<E> queue, ItemCursor<E> cursor, Consumer<? super E> afterRemoval) {
    this.queue = queue;
    this.cursor = cursor;
    this.afterRemoval = afterRemoval;
    this.next = cursor.advance();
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
    lastRemover = cursor.removerOf(item);
    next = cursor.advance();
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
      afterRemoval.accept(requireNonNull(last));
    }
  }
}
