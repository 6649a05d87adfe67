package dev.millrace.bench.contender;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The textbook pool: a fixed set of workers and a bounded deque, all under one lock. */
final class LockPool extends AbstractExecutorService {
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workOrShutdown = lock.newCondition();
  private final Condition allExited = lock.newCondition();
  private final int bound;

  @GuardedBy("lock")
  private final Queue<Runnable> tasks = new ArrayDeque<>();

  @GuardedBy("lock")
  private final Set<Thread> workers = new HashSet<>();

  // Written under the lock; isShutdown reads it without.
  private volatile boolean shutdown;

  private LockPool(int bound) {
    this.bound = bound;
  }

  static LockPool start(PoolSpec spec) {
    LockPool pool = new LockPool(spec.bound());
    for (int i = 0; i < spec.workers(); i++) {
      pool.addWorker(spec.threadFactory().newThread(pool::work));
    }
    return pool;
  }

  @Override
  public void execute(Runnable task) {
    Objects.requireNonNull(task);
    lock.lock();
    try {
      if (shutdown || tasks.size() == bound) {
        throw new RejectedExecutionException(shutdown ? "Shut down" : "Full");
      }
      tasks.add(task);
      workOrShutdown.signal();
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
  public List<Runnable> shutdownNow() {
    lock.lock();
    try {
      shutdown();
      List<Runnable> unstarted = new ArrayList<>(tasks);
      tasks.clear();
      workers.forEach(Thread::interrupt);
      return unstarted;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }

  @Override
  public boolean isTerminated() {
    lock.lock();
    try {
      return workers.isEmpty();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    long nanosLeft = unit.toNanos(timeout);
    lock.lock();
    try {
      while (!workers.isEmpty() && nanosLeft > 0) {
        nanosLeft = allExited.awaitNanos(nanosLeft);
      }
      return workers.isEmpty();
    } finally {
      lock.unlock();
    }
  }

  private void addWorker(Thread worker) {
    lock.lock();
    try {
      workers.add(worker);
    } finally {
      lock.unlock();
    }
    worker.start();
  }

  private void work() {
    for (Runnable task = takeOrExit(); task != null; task = takeOrExit()) {
      try {
        task.run();
      } catch (Throwable failure) {
        Thread self = Thread.currentThread();
        self.getUncaughtExceptionHandler().uncaughtException(self, failure);
      }
    }
  }

  /** Returns the next task, or null once this worker has left a drained, shut-down pool. */
  private @Nullable Runnable takeOrExit() {
    lock.lock();
    try {
      while (tasks.isEmpty() && !shutdown) {
        workOrShutdown.awaitUninterruptibly();
      }
      // An interrupt meant for the last task must not reach the next. None from shutdownNow is
      // lost: it empties the queue under this lock.
      Thread.interrupted();
      Runnable task = tasks.poll();
      if (task == null) {
        workers.remove(Thread.currentThread());
        if (workers.isEmpty()) {
          allExited.signalAll();
        }
      }
      return task;
    } finally {
      lock.unlock();
    }
  }
}
