package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A 4-ary heap of entries, with no locking of its own. Removal from the middle only marks an entry.
 * Once a third are marked, one pass drops them all, so a removal costs a constant on average.
 */
final class TimerHeap {
  private static final int ARITY = 4;
  private static final int SMALLEST = 16;

  /** A few marked entries are not worth a pass. */
  private static final int SLACK = 32;

  private @Nullable TimerEntry[] entries = new TimerEntry[SMALLEST];
  private int count;
  private int marked;

  /** Returns true if the entry has come out on top. */
  boolean add(TimerEntry entry) {
    if (count == entries.length || (entries.length > SMALLEST && count < entries.length / 8)) {
      entries = Arrays.copyOf(entries, Math.max(SMALLEST, count + count / 2));
    }
    int index = count++;
    while (index > 0 && entry.precedes(at(parentOf(index)))) {
      entries[index] = entries[parentOf(index)];
      index = parentOf(index);
    }
    entries[index] = entry;
    return index == 0;
  }

  /** Returns the first entry that still has its task. */
  @Nullable TimerEntry first() {
    while (count > 0 && at(0).task == null) {
      // One pass is cheaper than popping a long run of them.
      if (marked > SLACK + count / 8) {
        compact();
      } else {
        pop();
        marked--;
      }
    }
    return count == 0 ? null : at(0);
  }

  /** Takes out the entry that {@link #first} has just returned. */
  void removeFirst() {
    at(0).task = null;
    pop();
  }

  /** Takes out an entry that is in here. */
  void remove(TimerEntry entry) {
    entry.task = null;
    marked++;
    if (marked > SLACK + count / 3) {
      compact();
    }
  }

  /** Returns the entries that have their tasks, in no useful order. */
  List<TimerEntry> live() {
    List<TimerEntry> live = new ArrayList<>(count - marked);
    for (int index = 0; index < count; index++) {
      if (at(index).task != null) {
        live.add(at(index));
      }
    }
    return live;
  }

  /** Drops the marked entries. */
  void compact() {
    int kept = 0;
    for (int index = 0; index < count; index++) {
      TimerEntry entry = at(index);
      if (entry.task != null) {
        entries[kept++] = entry;
      }
    }
    Arrays.fill(entries, kept, count, null);
    count = kept;
    marked = 0;
    for (int index = count < 2 ? -1 : parentOf(count - 1); index >= 0; index--) {
      siftDown(index, at(index));
    }
  }

  private void pop() {
    TimerEntry last = at(--count);
    entries[count] = null;
    if (count > 0) {
      siftDown(0, last);
    }
  }

  private void siftDown(int from, TimerEntry entry) {
    int index = from;
    while (count > 1 && index <= parentOf(count - 1)) {
      int child = firstChildOf(index);
      if (!at(child).precedes(entry)) {
        break;
      }
      entries[index] = entries[child];
      index = child;
    }
    if (entries[index] != entry) {
      entries[index] = entry; // Only if it has moved, since each store costs the collector.
    }
  }

  /** Returns the index of the child that precedes its siblings. */
  private int firstChildOf(int parent) {
    int first = parent * ARITY + 1;
    for (int child = first + 1, end = Math.min(count, first + ARITY); child < end; child++) {
      if (at(child).precedes(at(first))) {
        first = child;
      }
    }
    return first;
  }

  private static int parentOf(int index) {
    return (index - 1) / ARITY;
  }

  private TimerEntry at(int index) {
    return requireNonNull(entries[index]);
  }
}
