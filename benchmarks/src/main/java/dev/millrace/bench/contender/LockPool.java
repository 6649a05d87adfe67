package dev.millrace.bench.contender;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The textbook pool with a bounded deque under one lock, and a condition to wait on. */
final class LockPool extends TextbookPool {
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workOrShutdown = lock.newCondition();
  private final int bound;

  @GuardedBy("lock")
  private final Queue<Runnable> tasks = new ArrayDeque<>();

  // Written under the lock; isShutdown reads it without.
  private volatile boolean shutdown;

  private LockPool(PoolSpec spec) {
    super(spec);
    this.bound = spec.bound();
  }

  static ExecutorService start(PoolSpec spec) {
    return new LockPool(spec).startWorkers();
  }

  @Override
  boolean offer(Runnable task) {
    lock.lock();
    try {
      if (shutdown || tasks.size() == bound) {
        return false;
      }
      tasks.add(task);
      workOrShutdown.signal();
      return true;
    } finally {
      lock.unlock();
    }
  }

  @Override
  @Nullable Runnable take() {
    lock.lock();
    try {
      while (tasks.isEmpty() && !shutdown) {
        workOrShutdown.awaitUninterruptibly();
      }
      Thread.interrupted();
      return tasks.poll();
    } finally {
      lock.unlock();
    }
  }

  @Override
  List<Runnable> drain() {
    lock.lock();
    try {
      List<Runnable> unstarted = new ArrayList<>(tasks);
      tasks.clear();
      return unstarted;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void shutdown() {
    lock.lock();
    try {
      shutdown = true;
      workOrShutdown.signalAll();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }
}
