package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/** The items of one priority in a {@link PriorityStore}, whose lock guards it. */
final class PriorityLevel<E> {
  final int priority;

  /** Null while the level has no item. */
  @Nullable PriorityNode<E> last;

  // Only PriorityIndex writes the rest.
  int size;
  @Nullable PriorityLevel<E> lower;
  @Nullable PriorityLevel<E> higher;

  /** The items in the subtree at {@link #lower}. */
  int itemsLower;

  int height = 1;

  PriorityLevel(int priority) {
    this.priority = priority;
  }

  /** Makes it a level that is in no index. */
  void reset() {
    size = 0;
    lower = null;
    higher = null;
    itemsLower = 0;
    height = 1;
  }
}
