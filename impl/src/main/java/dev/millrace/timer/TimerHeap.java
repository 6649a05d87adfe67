package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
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
    int index = count++;
    while (index > 0 && entry.precedes(at(parentOf(index)))) {
      entries[index] = entries[parentOf(index)];
      index = parentOf(index);
    }
    entries[index] = entry;
  }

  @Nullable TimerEntry top() {
    return entries[0];
  }

  Stream<TimerEntry> stream() {
    return IntStream.range(0, count).mapToObj(this::at);
  }

  /** Drops the entries that have lost their tasks. */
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

    for (int index = count < 2 ? -1 : parentOf(count - 1); index >= 0; index--) {
      siftDown(index, at(index));
    }
  }

  void pop() {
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
