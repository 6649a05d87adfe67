package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/**
 * A link in the ring of {@link PriorityStore}, whose lock guards it. One that is in no ring is
 * linked to itself.
 */
final class PriorityNode<E> {
  final Integer priority;

  /** Null only in the node that stands before the first and after the last. */
  final @Nullable E item;

  private PriorityNode<E> previous = this;
  private PriorityNode<E> next = this;

  PriorityNode(Integer priority, @Nullable E item) {
    this.priority = priority;
    this.item = item;
  }

  PriorityNode<E> previous() {
    return previous;
  }

  PriorityNode<E> next() {
    return next;
  }

  boolean isLinked() {
    return next != this;
  }

  boolean holdsItemOf(Integer other) {
    return item != null && priority.equals(other);
  }

  void linkAfter(PriorityNode<E> predecessor) {
    previous = predecessor;
    next = predecessor.next;
    next.previous = this;
    predecessor.next = this;
  }

  void unlink() {
    previous.next = next;
    next.previous = previous;
    previous = this;
    next = this;
  }
}
