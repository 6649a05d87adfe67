package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/**
 * A waiting item of a {@link KeyedStore}. It is in its lane's list, and in the list of all items by
 * arrival. Its links are cleared when it leaves, so that it keeps no other alive.
 */
final class LaneNode<E> {
  final E item;

  /** Null unless it waits. */
  @Nullable Lane<E> lane;

  /** Grows with each arrival. */
  long number;

  @Nullable LaneNode<E> next;
  @Nullable LaneNode<E> previous;
  @Nullable LaneNode<E> newer;
  @Nullable LaneNode<E> older;

  LaneNode(E item) {
    this.item = item;
  }
}
