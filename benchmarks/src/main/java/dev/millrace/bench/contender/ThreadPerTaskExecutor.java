package dev.millrace.bench.contender;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Starts a new thread for each task: the cost that pools exist to avoid. */
final class ThreadPerTaskExecutor extends AbstractExecutorService {
  private final PoolSpec spec;
  private final CountDownLatch terminated = new CountDownLatch(1);

  @GuardedBy("this")
  private final Set<Thread> running = new HashSet<>();

  @GuardedBy("this")
  private boolean shutdown;

  ThreadPerTaskExecutor(PoolSpec spec) {
    this.spec = spec;
  }

  @Override
  public void execute(Runnable task) {
    Objects.requireNonNull(task);
    Thread thread = spec.threadFactory().newThread(() -> runAndLeave(task));
    if (!enter(thread)) {
      spec.reject(task);
      return;
    }
    try {
      thread.start();
    } catch (RuntimeException | Error e) {
      leave(thread);
      throw e;
    }
  }

  @Override
  public synchronized void shutdown() {
    shutdown = true;
    terminateIfDone();
  }

  @Override
  public synchronized List<Runnable> shutdownNow() {
    shutdown();
    running.forEach(Thread::interrupt);
    return List.of();
  }

  @Override
  public synchronized boolean isShutdown() {
    return shutdown;
  }

  @Override
  public boolean isTerminated() {
    return terminated.getCount() == 0;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return terminated.await(timeout, unit);
  }

  private void runAndLeave(Runnable task) {
    try {
      task.run();
    } finally {
      leave(Thread.currentThread());
    }
  }

  private synchronized boolean enter(Thread thread) {
    return !shutdown && running.add(thread);
  }

  private synchronized void leave(Thread thread) {
    running.remove(thread);
    terminateIfDone();
  }

  @GuardedBy("this")
  private void terminateIfDone() {
    if (shutdown && running.isEmpty()) {
      terminated.countDown();
    }
  }
}
