package dev.millrace.queue;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bounded store of items, which never waits for items or for room. An implementation decides
 * their order. It must publish each new item, and the room that an item leaves, with a volatile
 * write, because waking relies on that.
 */
interface ItemStore<E> {
  boolean offer(E item);

  /**
   * Does the same, and before the item can be taken gives {@code removers} what removes it without
   * a search. If it is given several, the last is the right one.
   */
  boolean offer(E item, Consumer<BooleanSupplier> removers);

  @Nullable E poll();

  @Nullable E peek();

  /** Never blocks, and is true if some item is present throughout the call. */
  boolean hasItems();

  boolean hasRoom();

  int size();

  /** Counts the items that would leave before this one, if it were added now. */
  default int countAhead(E item) {
    return size();
  }

  /** Takes the last item, if this one would go ahead of it and it matches. */
  default @Nullable E pollLastBehind(E item, Predicate<? super E> filter) {
    return null;
  }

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
   * Returns a cursor for a search, which is cheap to start. It may visit an item twice, and may
   * visit items that arrive while it moves.
   */
  ItemCursor<E> cursor();

  /** Returns a cursor that visits no item twice, and ends however fast producers are. */
  ItemCursor<E> cursorToPresentTail();

  /** Counts the items that have ever been added. Never blocks. */
  long accepted();

  /**
   * Counts, roughly and cheaply, the items that have left. It stays 0 in a store whose items do not
   * leave in order, since there it would say nothing about the items that wait.
   */
  default long progress() {
    return 0;
  }

  /** Returns a few items, one of which has been here longest. */
  List<E> heads();

  /**
   * Returns the items, roughly, with no lock and no wait. While others use the store, it may miss
   * an item or repeat one.
   */
  Stream<E> glance();

  /** Does the same from the other end, if the store has priorities. */
  default Stream<E> glanceFromBack() {
    return Stream.empty();
  }

  /** Does the same for {@link #heads}. */
  default Stream<E> glanceAtHeads() {
    return glance().limit(1);
  }

  /** Returns where every producer may add items directly, if there is such a place. */
  default @Nullable Tail tail() {
    return null;
  }

  /**
   * Registers a thread that will keep taking items until it calls {@link #leave}. Returns where it
   * may take them directly, if there is such a place.
   */
  default @Nullable Head join() {
    return null;
  }

  /** Returns how many items such a thread may take directly, before it must call {@link #poll}. */
  default int mostInARow() {
    return Integer.MAX_VALUE;
  }

  default void leave() {}
}
