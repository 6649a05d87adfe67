package dev.millrace.control.internal;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.policy.Growth;
import java.time.Duration;

/** The threads of this module. None is ever one of a watched pool. */
public final class Daemons {
  /** The module's logger. */
  public static final System.Logger LOG = System.getLogger("dev.millrace.control");

  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private Daemons() {}

  /** Starts a daemon thread that inherits no thread-local value. */
  public static Thread start(String name, Runnable body) {
    Thread thread = new Thread(null, body, "millrace-" + name, 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Interrupts a thread, and waits some seconds for it to end. */
  public static void stop(Thread thread) {
    thread.interrupt();
    await(thread);
  }

  /** Waits some seconds for a thread to end, unless it is the caller. */
  public static void await(Thread thread) {
    try {
      if (thread != Thread.currentThread()) {
        thread.join(PATIENCE.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns a builder for a pool of daemon threads, which end when they are idle. */
  public static PoolBuilder pool(String name, int threads, int queueCapacity) {
    return MillraceExecutor.builder("millrace-" + name)
        .threads(0, threads)
        .growth(Growth.THREADS_FIRST)
        .queueCapacity(queueCapacity)
        .spinning(false)
        .daemon(true);
  }
}
