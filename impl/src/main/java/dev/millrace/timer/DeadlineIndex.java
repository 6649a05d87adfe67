package dev.millrace.timer;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Entries in order of deadline, with no locking of its own.
 *
 * <p>Most timers are time-outs with one delay, which arrive in order. Those join <i>the line</i>,
 * where adding, and removing at either end, cost a constant. The rest go in a heap. Removal from
 * anywhere else only marks an entry. Once a third are marked, one pass drops them all.
 */
final class DeadlineIndex {
  /** A few marked entries are not worth a pass. */
  private static final int SLACK = 32;

  private final TimerHeap heap = new TimerHeap();

  /** Sorted. It holds no guest, whose order may not be that of its deadline. */
  private final TimerRing ring = new TimerRing();

  private int emptied;

  /** Returns true if the entry has come out ahead of all others, marked ones included. */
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

  /** Returns the entry of a user's object that equals this one, if there is one. */
  @Nullable TimerEntry findForeign(Object task) {
    return heap.find(task);
  }

  /** Drops the marked entries. */
  private void compact() {
    ring.compact();
    heap.compact();
    emptied = 0;
  }

  /**
   * Whether the entry can join the end of the line. If only the last there is in its way, that one
   * moves to the heap: otherwise one distant timer would close the line to all others.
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
