package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A link in both rings of {@link PriorityStore}, whose lock guards it. One that is not in the order
 * of leaving is linked to itself there.
 */
final class PriorityNode<E> {
  PriorityLevel<E> level;

  /** Null only in the node that stands before the first and after the last. */
  final @Nullable E item;

  private PriorityNode<E> previous = this;
  private PriorityNode<E> next = this;

  // The order of arrival. Storing a null costs less than a link, since the collector ignores it.
  private @Nullable PriorityNode<E> older;
  private @Nullable PriorityNode<E> newer;

  PriorityNode(PriorityLevel<E> level, @Nullable E item) {
    this.level = level;
    this.item = item;
  }

  /** Returns the node that stands before the first and after the last, in both rings. */
  static <E> PriorityNode<E> emptyRing() {
    PriorityNode<E> ring = new PriorityNode<>(new PriorityLevel<>(0), null);
    ring.older = ring;
    ring.newer = ring;
    return ring;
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

  PriorityNode<E> newer() {
    return requireNonNull(newer);
  }

  void linkAsNewest(PriorityNode<E> ring) {
    older = requireNonNull(ring.older);
    newer = ring;
    older.newer = this;
    ring.older = this;
  }

  void unlinkFromArrivals() {
    requireNonNull(older).newer = newer;
    requireNonNull(newer).older = older;
    older = null;
    newer = null;
  }
}
