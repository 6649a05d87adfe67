package dev.millrace.observe;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.concurrent.Log;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actions to run when a pool terminates. */
final class TerminationListeners {
  /** Null once the pool has terminated. */
  @GuardedBy("this")
  private @Nullable List<Runnable> listeners = new ArrayList<>();

  /** Adds a listener, or runs it if the pool has terminated. Returns what takes it out again. */
  Runnable add(Runnable listener) {
    if (!tryAdd(listener)) {
      listener.run();
    }
    return () -> remove(listener);
  }

  void runAll() {
    for (Runnable listener : takeAll()) {
      try {
        listener.run();
      } catch (Throwable failure) {
        // This may be inside shutdownNow, whose caller must still get the unstarted tasks.
        Log.write(System.Logger.Level.ERROR, "Cleaning up after a terminated pool failed", failure);
      }
    }
  }

  private synchronized boolean tryAdd(Runnable listener) {
    return listeners != null && listeners.add(listener);
  }

  private synchronized void remove(Runnable listener) {
    if (listeners != null) {
      listeners.remove(listener);
    }
  }

  private synchronized List<Runnable> takeAll() {
    List<Runnable> taken = requireNonNullElse(listeners, List.of());
    listeners = null;
    return taken;
  }
}
