package dev.millrace.queue;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What may be read of a pool's queue, by its statistics, its diagnosis and its bounds. */
public interface QueueView<E> {
  /** Counts the items. */
  int size();

  /** Counts the items that wait for a worker, and not for their keys. */
  default int runnable() {
    return size();
  }

  /** Counts the keys that have items, in a queue with keys. */
  default OptionalInt keys() {
    return OptionalInt.empty();
  }

  /** Returns the waiting items of this one's key, or null if it has no key or there are none. */
  default KeyedStore.@Nullable Backlog<E> backlogOf(E item, long now) {
    return null;
  }

  /** Whether there are any such items. */
  default boolean waitsBehindOwnKey(E item) {
    return false;
  }

  /** Returns the key that was last found full, unless it has no items left. */
  default @Nullable Key lastFullKey() {
    return null;
  }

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
