package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ring of entries, with no locking of its own. An {@code ArrayDeque} would not do: it never gives
 * memory back, and it loses its contents if it runs out of memory as it grows.
 */
final class TimerRing {
  /** Like every length, a power of two. */
  private static final int SMALLEST = 16;

  private @Nullable TimerEntry[] entries = new TimerEntry[SMALLEST];
  private int start;
  private int count;

  int size() {
    return count;
  }

  @Nullable TimerEntry first() {
    return entries[start];
  }

  /** Returns the entry so many places before the last, if there is one. */
  @Nullable TimerEntry fromEnd(int places) {
    return places < count ? at(count - 1 - places) : null;
  }

  void addLast(TimerEntry entry) {
    if (count == entries.length || (entries.length > SMALLEST && count < entries.length / 8)) {
      TimerEntry[] resized = new TimerEntry[Math.max(SMALLEST, 2 * Integer.highestOneBit(count))];
      for (int place = 0; place < count; place++) {
        resized[place] = at(place);
      }
      entries = resized;
      start = 0;
    }
    entries[indexOf(count++)] = entry;
  }

  void removeFirst() {
    entries[start] = null;
    start = indexOf(1);
    count--;
  }

  void removeLast() {
    entries[indexOf(--count)] = null;
  }

  /** Drops the entries that have lost their tasks. */
  void compact() {
    int kept = 0;
    for (int place = 0; place < count; place++) {
      TimerEntry entry = at(place);
      if (entry.task != null) {
        entries[indexOf(kept++)] = entry;
      }
    }
    while (count > kept) {
      removeLast();
    }
  }

  Stream<TimerEntry> stream() {
    return IntStream.range(0, count).mapToObj(this::at);
  }

  /** Returns some of the first entries to a thread that does not hold the lock. */
  Stream<TimerEntry> glance(int most) {
    @Nullable TimerEntry[] seen = entries;
    int first = start;
    return IntStream.range(0, Math.min(most, Math.min(count, seen.length)))
        .mapToObj(place -> seen[(first + place) & (seen.length - 1)])
        .filter(Objects::nonNull);
  }

  private TimerEntry at(int place) {
    return requireNonNull(entries[indexOf(place)]);
  }

  private int indexOf(int place) {
    return (start + place) & (entries.length - 1);
  }
}
