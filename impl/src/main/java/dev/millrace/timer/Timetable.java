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
final class Timetable {
  /** A few marked entries are not worth a pass. */
  private static final int SLACK = 32;

  private final TimerHeap heap = new TimerHeap();

  /** Sorted. It holds no guest, whose order may not be that of its deadline. */
  private final TimerLine line = new TimerLine();

  private int marked;

  /** Returns true if the entry has come out ahead of all others, marked ones included. */
  boolean add(TimerEntry entry) {
    if (!(entry instanceof TimerEntry.Guest) && makeWayInLine(entry)) {
      line.addLast(entry);
    } else {
      heap.add(entry);
    }
    return (line.first() == entry || heap.top() == entry) && front() == entry;
  }

  /** Returns the first entry that still has its task. */
  @Nullable TimerEntry first() {
    TimerEntry first = front();
    while (first != null && first.task == null) {
      // One pass is cheaper than popping a long run of them.
      if (marked > SLACK + size() / 8) {
        compact();
      } else {
        dropFront(first);
        marked--;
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
    if (entry instanceof TimerEntry.Guest left && left.periodic) {
      heap.remove(left); // Its order changes if it runs again, which would disorder the heap.
    } else if (line.first() == entry) {
      line.removeFirst();
    } else if (line.fromEnd(0) == entry) {
      line.removeLast();
    } else {
      marked++;
    }
    if (marked > SLACK + size() / 3) {
      compact();
    }
  }

  /** Returns the entries that have their tasks, in no useful order. */
  Stream<TimerEntry> live() {
    return Stream.concat(line.stream(), heap.stream()).filter(entry -> entry.task != null);
  }

  /** Returns the entry of a user's object that equals this one, if there is one. */
  @Nullable TimerEntry findGuest(Object task) {
    return heap.find(task);
  }

  /** Drops the marked entries. */
  private void compact() {
    line.compact();
    heap.compact();
    marked = 0;
  }

  /**
   * Whether the entry can join the end of the line. If only the last there is in its way, that one
   * moves to the heap: otherwise one distant timer would close the line to all others.
   */
  private boolean makeWayInLine(TimerEntry entry) {
    TimerEntry last = line.fromEnd(0);
    if (last == null || !entry.precedes(last)) {
      return true;
    }
    TimerEntry beforeLast = line.fromEnd(1);
    if (beforeLast != null && entry.precedes(beforeLast)) {
      return false;
    }
    heap.add(last); // First, since it may run out of memory.
    line.removeLast();
    return true;
  }

  private @Nullable TimerEntry front() {
    TimerEntry inLine = line.first();
    TimerEntry inHeap = heap.top();
    return inLine == null || (inHeap != null && inHeap.precedes(inLine)) ? inHeap : inLine;
  }

  private void dropFront(TimerEntry front) {
    if (line.first() == front) {
      line.removeFirst();
    } else {
      heap.pop();
    }
  }

  private int size() {
    return line.size() + heap.size();
  }
}
