package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Entries in order of deadline. It has no locking of its own.
 *
 * <p>Most timers are time-outs with one common delay, so they arrive already in order. Those go in
 * a ring, where adding, and removing at either end, take constant time. The others go in a heap.
 * Removal from anywhere else only empties an entry. Once a third of the entries are empty, one pass
 * discards them all.
 *
 * <p>So a removal takes constant time on average, and now and then time in proportion to the
 * entries. A cancel releases the user's task at once. A timer that is removed without a cancel may
 * keep its task until that pass.
 */
final class DeadlineIndex {
  /** A few empty entries are not worth a pass. */
  private static final int SLACK = 32;

  private final TimerHeap heap = new TimerHeap();

  /** Sorted by deadline. It holds no foreign entry, since those define their own order. */
  private final TimerRing ring = new TimerRing();

  private int emptied;

  /** Adds an entry. Returns true if it is now ahead of all others, including the empty ones. */
  boolean add(TimerEntry entry) {
    if (!(entry instanceof TimerEntry.Foreign) && tryMakeWayInRing(entry)) {
      ring.addLast(entry);
    } else {
      heap.add(entry);
    }
    return (ring.first() == entry || heap.top() == entry) && front() == entry;
  }

  /** Returns the first entry that still has its task. */
  @Nullable TimerEntry first() {
    TimerEntry first = front();
    while (first != null && first.task == null) {
      // One pass is cheaper than popping a long run of them.
      if (emptied > SLACK + size() / 8) {
        compact();
      } else {
        dropFront(first);
        emptied--;
      }
      first = front();
    }
    return first;
  }

  /** Returns when the entry ahead of all others is due, even if it is empty. There must be one. */
  long earliestDue() {
    return requireNonNull(front()).dueAt();
  }

  /** Takes out the entry that {@link #first} has just returned. */
  void removeFirst(TimerEntry first) {
    first.task = null;
    dropFront(first);
  }

  /** Takes out an entry that is in here. */
  void remove(TimerEntry entry) {
    entry.task = null;
    if (entry instanceof TimerEntry.Foreign left && left.periodic) {
      heap.remove(left); // Its order changes if it runs again, which would disorder the heap.
    } else if (ring.first() == entry) {
      ring.removeFirst();
    } else if (ring.fromEnd(0) == entry) {
      ring.removeLast();
    } else {
      emptied++;
    }
    if (emptied > SLACK + size() / 3) {
      compact();
    }
  }

  /** Returns the entries that have their tasks, in no useful order. */
  Stream<TimerEntry> live() {
    return Stream.concat(ring.stream(), heap.stream()).filter(entry -> entry.task != null);
  }

  /** Returns some of the earliest entries, even empty ones, to a thread without the lock. */
  Stream<TimerEntry> glance(int most) {
    return Stream.concat(ring.glance(most), heap.glance(most));
  }

  /** Returns the entry of a user's object that equals this one, if there is one. */
  @Nullable TimerEntry findForeign(Object task) {
    return heap.find(task);
  }

  /** Discards the empty entries. */
  private void compact() {
    ring.compact();
    heap.compact();
    emptied = 0;
  }

  /**
   * Whether the entry can be added at the end of the ring. If only the ring's last entry is later,
   * that one moves to the heap. Otherwise one distant timer would keep all others out of the ring.
   */
  private boolean tryMakeWayInRing(TimerEntry entry) {
    TimerEntry last = ring.fromEnd(0);
    if (last == null || !entry.precedes(last)) {
      return true;
    }
    TimerEntry beforeLast = ring.fromEnd(1);
    if (beforeLast != null && entry.precedes(beforeLast)) {
      return false;
    }
    heap.add(last); // First, since it may run out of memory.
    ring.removeLast();
    return true;
  }

  private @Nullable TimerEntry front() {
    TimerEntry inRing = ring.first();
    TimerEntry inHeap = heap.top();
    return inRing == null || (inHeap != null && inHeap.precedes(inRing)) ? inHeap : inRing;
  }

  private void dropFront(TimerEntry front) {
    if (ring.first() == front) {
      ring.removeFirst();
    } else {
      heap.pop();
    }
  }

  private int size() {
    return ring.size() + heap.size();
  }
}
