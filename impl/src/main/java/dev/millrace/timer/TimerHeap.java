package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A 4-ary heap of entries, with no locking of its own. */
final class TimerHeap {
  private static final int ARITY = 4;
  private static final int SMALLEST = 16;

  private @Nullable TimerEntry[] entries = new TimerEntry[SMALLEST];
  private int count;

  int size() {
    return count;
  }

  void add(TimerEntry entry) {
    if (count == entries.length || (entries.length > SMALLEST && count < entries.length / 8)) {
      entries = Arrays.copyOf(entries, Math.max(SMALLEST, count + count / 2));
    }
    siftUp(count++, entry);
  }

  /** Returns an entry whose task equals this one, if there is one. */
  @Nullable TimerEntry find(Object task) {
    for (int index = 0; index < count; index++) {
      Runnable queued = at(index).task;
      if (queued != null && task.equals(queued)) {
        return at(index);
      }
    }
    return null;
  }

  /** Takes out an entry that is in here. */
  void remove(TimerEntry.Foreign entry) {
    removeAt(entry.heapIndex);
  }

  @Nullable TimerEntry top() {
    return entries[0];
  }

  Stream<TimerEntry> stream() {
    return IntStream.range(0, count).mapToObj(this::at);
  }

  /** Returns some of the topmost entries to a thread that does not hold the lock. */
  Stream<TimerEntry> glance(int most) {
    return Arrays.stream(entries).limit(Math.min(most, count)).filter(Objects::nonNull);
  }

  /** Drops the entries that have lost their tasks. */
  void compact() {
    int kept = 0;
    for (int index = 0; index < count; index++) {
      TimerEntry entry = at(index);
      if (entry.task != null) {
        put(kept++, entry);
      }
    }
    Arrays.fill(entries, kept, count, null);
    count = kept;

    for (int index = count < 2 ? -1 : parentOf(count - 1); index >= 0; index--) {
      siftDown(index, at(index));
    }
  }

  void pop() {
    removeAt(0);
  }

  private void removeAt(int index) {
    TimerEntry last = at(--count);
    entries[count] = null;
    if (index == count) {
      return;
    }
    if (index > 0 && last.precedes(at(parentOf(index)))) {
      siftUp(index, last);
    } else {
      siftDown(index, last);
    }
  }

  private void siftUp(int from, TimerEntry entry) {
    int index = from;
    while (index > 0 && entry.precedes(at(parentOf(index)))) {
      put(index, at(parentOf(index)));
      index = parentOf(index);
    }
    put(index, entry);
  }

  private void siftDown(int from, TimerEntry entry) {
    int index = from;
    while (count > 1 && index <= parentOf(count - 1)) {
      int child = firstChildOf(index);
      if (!at(child).precedes(entry)) {
        break;
      }
      put(index, at(child));
      index = child;
    }
    if (entries[index] != entry) {
      put(index, entry); // The store is skipped if possible, since each one costs the collector.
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

  private void put(int index, TimerEntry entry) {
    entries[index] = entry;
    if (entry instanceof TimerEntry.Foreign foreign) {
      foreign.heapIndex = index;
    }
  }

  private TimerEntry at(int index) {
    return requireNonNull(entries[index]);
  }
}
