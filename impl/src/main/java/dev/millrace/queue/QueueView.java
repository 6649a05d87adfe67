package dev.millrace.queue;

import java.util.List;
import java.util.stream.Stream;

/** What may be read of a pool's queue, by its statistics, its diagnosis and its bounds. */
public interface QueueView<E> {
  /** Counts the items. */
  int size();

  /** Counts the items that would leave before this one, if it were added now. */
  default int countAhead(E item) {
    return size();
  }

  /** Whether a consumer is known to be waiting for an item. */
  default boolean hasIdleConsumer() {
    return false;
  }

  /** Counts the items that have ever been added. */
  long accepted();

  /** Returns a few items, one of which has been here longest. */
  List<E> heads();

  /**
   * Returns the items that wait for a worker, roughly. It takes no lock, unless the queue is a
   * user's.
   */
  Stream<E> glance();

  /** Does the same for {@link #heads}. */
  default Stream<E> glanceAtHeads() {
    return heads().stream();
  }

  /** Whether it is a scheduler's, so that what waits need not be due. */
  default boolean holdsTimers() {
    return false;
  }
}
