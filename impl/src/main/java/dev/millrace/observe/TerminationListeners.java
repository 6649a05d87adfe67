package dev.millrace.observe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.concurrent.Log;
import dev.millrace.monitor.MonitoredPool;
import dev.millrace.monitor.PoolStats;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The actions to run when a pool terminates. */
public final class TerminationListeners {
  /** Set while this thread is inside {@link #of}. */
  private static final ThreadLocal<@Nullable AtomicReference<TerminationListeners>> LOOKUP =
      new ThreadLocal<>();

  /** Null once the pool has terminated. */
  @GuardedBy("this")
  private @Nullable List<Runnable> listeners = new ArrayList<>();

  /**
   * Returns a pool's listeners. It calls {@code stats()}, during which the pool passes them back
   * through a thread-local variable. That needs no public method, and works through a proxy or a
   * wrapper. For a user's fake pool, it returns listeners that never run.
   */
  public static TerminationListeners of(MonitoredPool pool) {
    AtomicReference<TerminationListeners> found = new AtomicReference<>(new TerminationListeners());
    LOOKUP.set(found);
    try {
      PoolStats unused = pool.stats();
      return requireNonNull(found.get());
    } finally {
      LOOKUP.remove();
    }
  }

  void answerLookup() {
    AtomicReference<TerminationListeners> lookup = LOOKUP.get();
    if (lookup != null) {
      lookup.set(this);
    }
  }

  TerminationListeners() {}

  /** Adds a listener, unless the pool has terminated. Returns whether it was added. */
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
        Log.write(System.Logger.Level.ERROR, "Cleaning up after a terminated pool failed", failure);
      }
    }
  }

  private synchronized List<Runnable> takeAll() {
    List<Runnable> taken = requireNonNullElse(listeners, List.of());
    listeners = null;
    return taken;
  }
}
