package dev.millrace.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.admission.BlockingAdmission;
import dev.millrace.engine.worker.OwnThreads;
import dev.millrace.policy.DropReason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.LongFunction;

/**
 * The steps of {@code shutdownGracefully}. They go through the pool's own {@code shutdown} and
 * {@code shutdownNow}, which subclasses override.
 *
 * @param takeLate removes the tasks that cannot start within the given nanoseconds
 */
public record GracefulShutdown(
    ExecutorService pool, Engine engine, LongFunction<List<Runnable>> takeLate) {

  /** How long interrupted tasks get to end. A task that reacts to interrupts needs far less. */
  private static final long GRACE_NANOS = MILLISECONDS.toNanos(500);

  /** The values of a {@code ShutdownResult}, which explains them. */
  public record Result(boolean terminated, boolean interrupted, List<Runnable> unstarted) {}

  /** Shuts the pool down, and stops it if its tasks outlast the timeout. */
  public Result run(Duration timeout) {
    if (requireNonNull(timeout, "timeout").isNegative()) {
      throw new IllegalArgumentException("timeout must not be negative, but is " + timeout);
    }
    long nanos = NANOSECONDS.convert(timeout);
    OwnThreads own = engine.state().ownThreads();
    if (own.isTerminating()) {
      return new Result(false, false, List.of());
    }
    return own.isWorker() ? own.whileClosing(() -> drainOrStop(nanos)) : drainOrStop(nanos);
  }

  private Result drainOrStop(long nanos) {
    long start = System.nanoTime();
    pool.shutdown();
    List<Runnable> unstarted = new ArrayList<>(takeLate.apply(nanos));
    unstarted.forEach(timer -> engine.jobs().of(timer).drop(DropReason.SHUTDOWN));
    engine.tasksRemoved();
    if (awaitWorkers(nanos - (System.nanoTime() - start)) && engine.queue().size() == 0) {
      return new Result(pool.isTerminated(), false, unstarted);
    }
    // A task that is just starting interrupts itself, so the tasks are counted after the wait.
    long uninterrupted =
        engine.state().ownThreads().closingWorkers() + engine.workers().completed();
    for (Runnable task : pool.shutdownNow()) {
      engine.jobs().of(task).cancel(); // If it asks to be told, shutdownNow has done that.
      unstarted.add(task);
    }
    awaitWorkers(GRACE_NANOS);
    return new Result(pool.isTerminated(), engine.workers().started() > uninterrupted, unstarted);
  }

  /** Waits until every worker has ended that can end before this call returns. */
  private boolean awaitWorkers(long nanos) {
    boolean worker = engine.state().ownThreads().isWorker();
    try {
      return worker ? awaitOtherWorkers(nanos) : pool.awaitTermination(nanos, NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return worker ? engine.state().hasOnlyClosingWorkers() : pool.isTerminated();
    }
  }

  /**
   * A worker seldom shuts down its own pool, so this polls rather than have every exiting worker
   * signal.
   */
  private boolean awaitOtherWorkers(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    while (!engine.state().hasOnlyClosingWorkers()) {
      long left = nanos - (System.nanoTime() - start);
      if (left <= 0) {
        return false;
      }
      BlockingAdmission.pause(left);
    }
    return true;
  }
}
