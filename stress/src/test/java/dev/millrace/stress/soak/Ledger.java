package dev.millrace.stress.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Accounts for tasks by number. Each one that is issued must meet exactly one fate, once. */
final class Ledger {
  enum Fate {
    RAN,
    /** A worker took it, and {@code beforeExecute} threw. */
    VETOED,
    RETURNED,
    REMOVED,
    REJECTED,
    EXPIRED,
    /** {@code execute} threw, for want of a thread. */
    REFUSED
  }

  private static final int MOST_REPORTED = 10;

  /** A task's first fate, or null. */
  private final AtomicReferenceArray<Fate> fates;

  private final AtomicInteger issued = new AtomicInteger();
  private final LongAdder settled = new LongAdder();
  private final Queue<String> repeats = new ConcurrentLinkedQueue<>();

  Ledger(int capacity) {
    fates = new AtomicReferenceArray<>(capacity);
  }

  int issue() {
    return issued.getAndIncrement();
  }

  void settle(int id, Fate fate) {
    Fate earlier = fates.compareAndExchange(id, null, fate);
    if (earlier == null) {
      settled.increment();
    } else if (repeats.size() < MOST_REPORTED) {
      repeats.add("task " + id + " was " + earlier + " and then " + fate);
    }
  }

  Fate fateOf(int id) {
    return fates.get(id);
  }

  /** Exact only while no task is being issued. */
  long outstanding() {
    return issued.get() - settled.sum();
  }

  long count(Fate fate) {
    return ids().filter(id -> fates.get(id) == fate).count();
  }

  /** Describes the first few tasks that met two fates, or none. */
  List<String> discrepancies() {
    List<String> found = new ArrayList<>(repeats);
    ids()
        .filter(id -> fates.get(id) == null)
        .limit(MOST_REPORTED)
        .forEach(id -> found.add("task " + id + " has no fate"));
    return found;
  }

  private IntStream ids() {
    return IntStream.range(0, Math.min(issued.get(), fates.length()));
  }
}
