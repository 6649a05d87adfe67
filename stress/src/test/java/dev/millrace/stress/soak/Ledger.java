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
    /** {@code shutdownNow} listed it. */
    RETURNED,
    /** {@code shutdownGracefully} listed it. */
    UNSTARTED,
    REMOVED,
    REJECTED,
    EXPIRED,
    DISCARDED,
    /** A pool that does both has cancelled its future, which does not say why. */
    EXPIRED_OR_DISCARDED,
    /** Its caller ended its future, and nothing else became of it. */
    GIVEN_UP,
    /** {@code execute} threw, for want of a thread. */
    REFUSED
  }

  private static final int MOST_REPORTED = 10;

  /** A task's first fate, or null. */
  private final AtomicReferenceArray<Fate> fates;

  private final AtomicInteger issued = new AtomicInteger();
  private final LongAdder settled = new LongAdder();
  private final Queue<String> complaints = new ConcurrentLinkedQueue<>();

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
    } else {
      complain(id, "was " + earlier + " and then " + fate);
    }
  }

  void complain(int id, String what) {
    if (complaints.size() < MOST_REPORTED) {
      complaints.add("task " + id + " " + what);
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

  /** Describes the first few tasks that met two fates or none, or drew a complaint. */
  List<String> discrepancies() {
    List<String> found = new ArrayList<>(complaints);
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
