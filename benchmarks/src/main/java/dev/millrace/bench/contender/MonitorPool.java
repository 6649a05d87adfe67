package dev.millrace.bench.contender;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** The textbook pool with a bounded deque under one monitor, and wait and notify. */
final class MonitorPool extends TextbookPool {
  // Only workers wait on it, so one notify for each task is enough.
  private final Object lock = new Object();
  private final int bound;

  @GuardedBy("lock")
  private final Queue<Runnable> tasks = new ArrayDeque<>();

  // Written under the lock; isShutdown reads it without.
  private volatile boolean shutdown;

  private MonitorPool(PoolSpec spec) {
    super(spec);
    this.bound = spec.bound();
  }

  static ExecutorService start(PoolSpec spec) {
    return new MonitorPool(spec).startWorkers();
  }

  @Override
  boolean offer(Runnable task) {
    synchronized (lock) {
      if (shutdown || tasks.size() == bound) {
        return false;
      }
      tasks.add(task);
      lock.notify();
      return true;
    }
  }

  @Override
  @Nullable Runnable take() {
    synchronized (lock) {
      while (tasks.isEmpty() && !shutdown) {
        try {
          lock.wait();
        } catch (InterruptedException ignored) {
          // Only a shutdown ends a worker, and the loop checks for one.
        }
      }
      Thread.interrupted();
      return tasks.poll();
    }
  }

  @Override
  List<Runnable> drain() {
    synchronized (lock) {
      List<Runnable> unstarted = new ArrayList<>(tasks);
      tasks.clear();
      return unstarted;
    }
  }

  @Override
  public void shutdown() {
    synchronized (lock) {
      shutdown = true;
      lock.notifyAll();
    }
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }
}
