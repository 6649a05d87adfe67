package dev.millrace.engine.worker;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows which threads are the pool's own, so that none of them waits for something that only it
 * could bring about: room in the queue, or termination.
 */
public final class OwnThreads {
  /** The JDK's methods have no argument that says whether a worker calls them. */
  @SuppressWarnings("ThreadLocalUsage") // Each pool needs its own, to know only its own workers.
  private final ThreadLocal<@Nullable Boolean> working = new ThreadLocal<>();

  private final Set<Thread> closing = ConcurrentHashMap.newKeySet();

  /** The thread that runs the {@code terminated} hook, which alone writes this. */
  private volatile @Nullable Thread terminating;

  OwnThreads() {}

  /** Whether the calling thread is a worker. */
  public boolean isWorker() {
    return working.get() != null;
  }

  /** Whether the calling thread is running the {@code terminated} hook. */
  public boolean isTerminating() {
    return terminating == Thread.currentThread();
  }

  /**
   * Runs a graceful shutdown on a worker. Meanwhile that worker is <i>closing</i>: closing workers
   * neither wait for each other nor interrupt each other.
   */
  public <T> T whileClosing(Supplier<T> shutdown) {
    boolean outermost = closing.add(Thread.currentThread());
    try {
      return shutdown.get();
    } finally {
      if (outermost) {
        closing.remove(Thread.currentThread());
      }
    }
  }

  /** Counts the closing workers. */
  public int closingWorkers() {
    return closing.size();
  }

  /** Returns the workers that {@code shutdownNow} must not interrupt, if this thread calls it. */
  Set<Thread> sparedByCaller() {
    return closing.contains(Thread.currentThread()) ? closing : Set.of();
  }

  void workerStarted() {
    working.set(true);
  }

  void workerEnded() {
    working.remove();
  }

  void runTerminatedHook(TaskRunner runner) {
    terminating = Thread.currentThread();
    try {
      runner.terminated();
    } finally {
      terminating = null;
    }
  }
}
