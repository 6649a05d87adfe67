package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/** The items of one priority in a {@link PriorityStore}, whose lock guards it. */
final class PriorityLevel<E> {
  final Integer priority;
  int size;

  /** Null while the level has no item. */
  @Nullable PriorityNode<E> last;

  PriorityLevel(Integer priority) {
    this.priority = priority;
  }
}
