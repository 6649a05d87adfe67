package dev.millrace.observe;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.monitor.PoolStats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to run when a pool terminates. It does not lead back to the pool, so snapshots carry it.
 */
public final class TerminationListeners {
  /** Null once the pool has terminated. */
  @GuardedBy("this")
  private @Nullable List<Runnable> listeners = new ArrayList<>();

  /** Returns those of the pool behind a snapshot, which has none if it is a user's fake. */
  public static TerminationListeners of(PoolStats stats) {
    return stats instanceof Snapshot snapshot ? snapshot.termination() : new TerminationListeners();
  }

  TerminationListeners() {}

  /** Adds a listener. Returns false, and does not, if the pool has terminated. */
  public synchronized boolean add(Runnable listener) {
    return listeners != null && listeners.add(listener);
  }

  /** Takes a listener out again. */
  public synchronized void remove(Runnable listener) {
    if (listeners != null) {
      listeners.remove(listener);
    }
  }

  void runAll() {
    for (Runnable listener : takeAll()) {
      try {
        listener.run();
      } catch (RuntimeException failure) {
        // This may be inside shutdownNow, whose caller must still get the unstarted tasks.
        System.getLogger("dev.millrace")
            .log(System.Logger.Level.ERROR, "Cleaning up after a terminated pool failed", failure);
      }
    }
  }

  private synchronized List<Runnable> takeAll() {
    List<Runnable> taken = requireNonNullElse(listeners, List.of());
    listeners = null;
    return taken;
  }
}
