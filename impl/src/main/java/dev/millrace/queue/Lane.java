package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The items of one key, or all those that have none. An item <i>waits</i> until a worker takes it,
 * and then <i>runs</i> until that worker says that it has ended. The store's lock guards it all.
 */
final class Lane<E> implements KeyState {
  /** Null for the items with no key, and once the lane has been closed. */
  @Nullable Key key;

  final int mostRunning;
  int waiting;
  int running;

  /** Those of the running items whose callers have their results already. */
  int finishing;

  @Nullable Thread lastWorker;
  @Nullable LaneNode<E> first;
  private @Nullable LaneNode<E> last;

  // Workers read no clock, so submitters note when they first find an item at the front.
  private boolean firstSinceArrival;
  private long notedFirst;
  private long notedAt;

  // Its place among the lanes that wait for their turn.
  boolean awaitsTurn;
  @Nullable Lane<E> nextInTurn;
  @Nullable Lane<E> previousInTurn;

  Lane(@Nullable Key key, int mostRunning) {
    this.key = key;
    this.mostRunning = mostRunning;
  }

  void add(LaneNode<E> node) {
    if (last == null) {
      first = node;
      firstSinceArrival = true;
    } else {
      last.next = node;
      node.previous = last;
    }
    last = node;
    waiting++;
  }

  void remove(LaneNode<E> node) {
    if (node.previous == null) {
      first = node.next;
      firstSinceArrival = false;
    } else {
      node.previous.next = node.next;
    }
    if (node.next == null) {
      last = node.previous;
    } else {
      node.next.previous = node.previous;
    }
    node.next = null;
    node.previous = null;
    waiting--;
  }

  /** See {@link KeyedStore.Backlog}. There must be a waiting item. */
  long firstFor(long now) {
    if (firstSinceArrival) {
      return KeyedStore.Backlog.SINCE_ARRIVAL;
    }
    if (notedFirst != requireNonNull(first).number) {
      notedFirst = first.number;
      notedAt = now;
    }
    return Math.max(0, now - notedAt);
  }

  /** Counts the items that wait or run, as their callers see it. */
  int unfinished() {
    return waiting + running - finishing;
  }

  /** Counts the waiting items that a worker could take now. */
  int runnable() {
    return Math.min(waiting, mostRunning - running);
  }

  /** Counts the workers that it has use for. */
  int load() {
    return Math.min(unfinished(), mostRunning);
  }

  @Override
  public boolean isAtLimit() {
    return running >= mostRunning;
  }

  @Override
  public @Nullable Thread lastWorker() {
    return lastWorker;
  }
}
