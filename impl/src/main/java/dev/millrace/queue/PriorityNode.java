package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/**
 * A link in the ring of {@link PriorityStore}, whose lock guards it. One that is in no ring is
 * linked to itself.
 */
final class PriorityNode<E> {
  PriorityLevel<E> level;

  /** Null only in the node that stands before the first and after the last. */
  final @Nullable E item;

  private PriorityNode<E> previous = this;
  private PriorityNode<E> next = this;

  PriorityNode(PriorityLevel<E> level, @Nullable E item) {
    this.level = level;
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

  /** This may be called without the lock, and may then find the node half made or unlinked. */
  PriorityNode<E> lastOfLevelOrSelf() {
    PriorityLevel<E> seen = level;
    PriorityNode<E> last = seen == null ? null : seen.last;
    return last == null ? this : last;
  }
}
