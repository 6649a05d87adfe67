package dev.millrace.bench.contender;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jctools.queues.MpmcArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * What a sceptic would write: a lock-free queue from JCTools, with idle workers on a semaphore. In
 * its spinning form, workers and {@code Future.get} spin before they park, as Millrace's do.
 *
 * <p>A submitter adds its task and then reads {@link #spinners} and {@link #sleepers}. A worker
 * changes those and then looks at the queue. So one of them sees the other. The queue cannot take a
 * task back, so submitters must finish before a shutdown.
 */
final class JcToolsPool extends TextbookPool {
  /** As long as Millrace's workers search. */
  private static final long SPIN_NANOS = 20_000;

  /** The other half of the cores is left to the submitters. */
  private static final int MOST_SPINNERS =
      Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

  private final boolean spins;
  private final MpmcArrayQueue<Runnable> tasks;
  private final AtomicInteger spinners = new AtomicInteger();

  /** The workers that wait for a permit, or soon will, less those for which one is released. */
  private final AtomicInteger sleepers = new AtomicInteger();

  private final Semaphore permits = new Semaphore(0);
  private volatile boolean shutdown;

  private JcToolsPool(PoolSpec spec, boolean spins) {
    super(spec);
    this.spins = spins;
    tasks = new MpmcArrayQueue<>(spec.bound());
  }

  static ExecutorService parking(PoolSpec spec) {
    return new JcToolsPool(spec, false).startWorkers();
  }

  static ExecutorService spinning(PoolSpec spec) {
    return new JcToolsPool(spec, true).startWorkers();
  }

  @Override
  boolean offer(Runnable task) {
    if (shutdown || !tasks.offer(task)) {
      return false;
    }
    wakeUnlessOneSpins();
    return true;
  }

  @Override
  @Nullable Runnable take() {
    // Before the poll, so that it cannot clear the interrupt of a shutdownNow that missed the task.
    Thread.interrupted();
    Runnable task = tasks.poll();
    return task != null ? task : awaitTask();
  }

  @Override
  List<Runnable> drain() {
    List<Runnable> unstarted = new ArrayList<>();
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      unstarted.add(task);
    }
    return unstarted;
  }

  @Override
  public void shutdown() {
    shutdown = true;
    permits.release(sleepers.getAndSet(0));
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return spins ? new SpinningFuture<>(task) : super.newTaskFor(task);
  }

  private @Nullable Runnable awaitTask() {
    while (true) {
      if (spins && spinners.get() < MOST_SPINNERS) {
        spinners.incrementAndGet();
        spinUntil(this::hasNews);
        spinners.decrementAndGet();
      }
      if (!hasNews()) {
        sleep();
      }
      boolean last = shutdown;
      Runnable task = tasks.poll();
      if (task != null || last) {
        // Submitters that saw a spinner woke nobody, so each worker that finds work passes it on.
        if (!tasks.isEmpty()) {
          wakeUnlessOneSpins();
        }
        return task;
      }
    }
  }

  private void sleep() {
    sleepers.incrementAndGet();
    // If the claim fails, somebody has released a permit for this worker.
    if (!hasNews() || !claimSleeper()) {
      permits.acquireUninterruptibly();
    }
  }

  private boolean hasNews() {
    return shutdown || !tasks.isEmpty();
  }

  private void wakeUnlessOneSpins() {
    if (spinners.get() == 0 && claimSleeper()) {
      permits.release();
    }
  }

  private boolean claimSleeper() {
    for (int count = sleepers.get(); count > 0; count = sleepers.get()) {
      if (sleepers.compareAndSet(count, count - 1)) {
        return true;
      }
    }
    return false;
  }

  private static void spinUntil(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
  }

  private static final class SpinningFuture<T> extends FutureTask<T> {
    SpinningFuture(Callable<T> task) {
      super(task);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
      spinUntil(this::isDone);
      return super.get();
    }
  }
}
