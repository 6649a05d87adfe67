package dev.millrace.queue;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the tasks that wait. It makes Millrace's own queue, a user's, and a scheduler's timers
 * look the same to the engine. No filter here runs with a lock held, unless it says so.
 */
public interface WorkQueue<E> extends QueueView<E> {
  /** Adds an item, unless the queue refuses it. */
  boolean offer(E item);

  /**
   * Does the same, and before the item can be taken gives {@code removers} what {@link #remove}
   * needs. Only Millrace's own queue of tasks can do that.
   */
  default boolean offer(E item, Consumer<BooleanSupplier> removers) {
    throw new UnsupportedOperationException();
  }

  /** Removes one item without a search, and says whether it was still there. */
  default boolean remove(BooleanSupplier remover) {
    return remover.getAsBoolean();
  }

  /** Takes the first item, if there is one. */
  @Nullable E poll();

  /** Takes an item if this queue can give one without waiting. Null does not mean empty. */
  default @Nullable E pollIfCheap() {
    return null;
  }

  /**
   * Takes the first item, waiting for at most {@code nanos} if timed. Returns null when time is up.
   * On an interrupt it throws, or returns null and stays interrupted.
   */
  @Nullable E awaitItem(boolean timed, long nanos) throws InterruptedException;

  /** Removes one entry of this very object, and never one that merely equals it. */
  boolean withdraw(E item);

  /** Takes the first item that matches, among so many from the head. */
  @Nullable E removeFirst(Predicate<? super E> filter, int mostVisits);

  /** Removes items from the head for as long as they match, and says whether there were any. */
  default boolean removeWhile(Predicate<? super E> filter, Consumer<? super E> afterEach) {
    boolean removed = false;
    for (E first = removeFirst(filter, 1); first != null; first = removeFirst(filter, 1)) {
      removed = true;
      afterEach.accept(first);
    }
    return removed;
  }

  /** Does the same for every item that is present now. A user's queue removes none. */
  default boolean removeAll(Predicate<? super E> filter, Consumer<? super E> afterEach) {
    return false;
  }

  /** Does what {@link #glance} does from the other end, if the queue has priorities. */
  default Stream<E> glanceFromBack() {
    return Stream.empty();
  }

  /** Takes the last item, if this one would go ahead of it and it matches, under a lock. */
  default @Nullable E pollLastBehind(E item, Predicate<? super E> filter) {
    return null;
  }

  /** Takes every item, including timers that are not yet due. */
  List<E> takeAll();

  /** Whether there is no item. */
  boolean isEmpty();

  /** Whether the items need more than so many workers, if the limits allow more. */
  default boolean needsMoreThan(int workers) {
    return !isEmpty();
  }

  /** Returns how much later than necessary it may hand out an item, to save wake-ups. */
  default long slackNanos() {
    return 0;
  }

  /**
   * Lets the items that could leave now do so without their slack, since a caller waits for one.
   */
  default void hurry() {}

  /** Returns a way to add items directly, if there is one. */
  default @Nullable DirectProducer directProducer() {
    return null;
  }

  /**
   * Says that the calling thread will keep taking items, until it calls {@link #leave}. Returns a
   * way for that thread to take them directly, if there is one.
   */
  default @Nullable DirectConsumer join() {
    return null;
  }

  /** Undoes {@link #join}. */
  default void leave() {}

  /** Returns the most items that it holds. */
  int capacity();

  /**
   * Returns the capacity at the start of a resize, or throws if it cannot become {@code wanted}.
   */
  default int capacityBeforeChangeTo(int wanted) {
    return capacity();
  }

  /** Returns the error for a capacity that cannot change as asked. */
  static IllegalArgumentException unchangeable(int capacity, int wanted, String reason) {
    return new IllegalArgumentException(
        "queueCapacity cannot change from " + capacity + " to " + wanted + ": " + reason);
  }

  /** Changes the capacity. The engine never calls this on a user's queue. */
  void setCapacity(int capacity);

  /** Whether a shrink has left it with more items than its capacity. */
  default boolean isOverfull() {
    return size() > capacity();
  }

  /** Returns where producers can sleep until there is room, or null if the queue wakes nobody. */
  @Nullable ProducerWaiters producers();
}
