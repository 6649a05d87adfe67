package dev.millrace.stress.soak;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Checks that no key runs too many tasks at once, and that one at a time means in order. */
final class KeyOrder {
  private static final class State {
    final AtomicInteger running = new AtomicInteger();

    /** The last task of each submitter. It has no lock, since the pool promises the order. */
    final Map<Thread, Integer> lastOf = new HashMap<>();
  }

  private final Map<Integer, State> keys = new ConcurrentHashMap<>();
  private final int mostRunning;
  private final Ledger ledger;

  KeyOrder(int mostRunning, Ledger ledger) {
    this.mostRunning = mostRunning;
    this.ledger = ledger;
  }

  /** The ledger gives each submitter rising numbers. */
  void begin(int key, Thread submitter, int id) {
    State state = keys.computeIfAbsent(key, unused -> new State());
    if (state.running.incrementAndGet() > mostRunning) {
      ledger.complain(id, "ran beside too many of key " + key);
    } else if (mostRunning == 1) {
      Integer last = state.lastOf.put(submitter, id);
      if (last != null && last > id) {
        ledger.complain(id, "ran after task " + last + " of key " + key);
      }
    }
  }

  void end(int key) {
    keys.get(key).running.decrementAndGet();
  }
}
