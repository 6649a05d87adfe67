package dev.millrace.queue;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bounded store of items, without the waiting. An implementation decides their order, and must
 * publish an item, and the room that one leaves, by a volatile write: waking relies on that.
 */
interface ItemStore<E> {
  boolean offer(E item);

  @Nullable E poll();

  @Nullable E peek();

  /** Never blocks, and is true if some item is present throughout the call. */
  boolean hasItems();

  boolean hasRoom();

  int size();

  int capacity();

  void setCapacity(int capacity);

  /** Moves items that are present now. One that the target refuses, by throwing, stays. */
  int drainTo(Consumer<? super E> target, int limit);

  /** Takes items until it finds none, in their order. The list must run no user's code. */
  default void takeAll(List<E> target) {
    for (E item = poll(); item != null; item = poll()) {
      target.add(item);
    }
  }

  /**
   * Returns a walk for a search, which is cheap to start. It may visit an item twice, and what
   * arrives while it moves.
   */
  ItemCursor<E> cursor();

  /** Returns a walk that visits no item twice, and ends however fast producers are. */
  ItemCursor<E> cursorToPresentTail();

  /** Counts the items that have ever been added. Never blocks. */
  long accepted();

  /**
   * Roughly counts the items that have left, at little cost. Where they do not leave in order it
   * stays 0, since progress then says nothing of the items that wait.
   */
  default long progress() {
    return 0;
  }

  /** Returns some items, among which is the one that has been here longest. */
  List<E> heads();

  /** Is called by a thread that will keep taking items, until it calls {@link #leave}. */
  default void join() {}

  default void leave() {}
}
