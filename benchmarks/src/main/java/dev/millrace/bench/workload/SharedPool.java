package dev.millrace.bench.workload;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * The fork's pool, of the kind and size that its case declares. Between turns, it may be replaced
 * by a new one.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class SharedPool extends ContenderParameter {
  /** A fork has at most one. Its set-up writes this, and the main thread reads it between turns. */
  private static volatile @Nullable SharedPool inUse;

  RunningPool running;

  private String family;
  private Shape shape;
  private final AtomicLong arrivals = new AtomicLong();

  @GuardedBy("this")
  private @Nullable Usage unchargedSince;

  /** The same for shots that queue a whole batch. A new pool gets one first, to grow its arrays. */
  @State(Scope.Benchmark)
  public static class Primed extends SharedPool {
    @Override
    void started() throws InterruptedException {
      Bursts bursts = new Bursts();
      Gate gate = Gate.hold(running);
      bursts.execute(executor(), Backlog.LONGEST);
      gate.open();
      bursts.awaitCompletion(executor());
    }
  }

  /** The same for a case that needs a pool to have adapted to its load. */
  @State(Scope.Benchmark)
  public static class LongLived extends SharedPool {
    @Override
    boolean isNewForEachTurn() {
      return false;
    }
  }

  /** Starts the first pool. */
  @Setup
  public void start(BenchmarkParams benchmark) throws InterruptedException {
    start(Cases.declarationOf(benchmark).family(), Shape.of(benchmark));
  }

  final void start(String family, Shape shape) throws InterruptedException {
    this.family = family;
    this.shape = shape;
    running = new RunningPool(contender, family, spec(shape.workers()));
    started();
    inUse = this;
  }

  /**
   * Ends a turn, and leaves no thread of the pool using CPU. A pool that polls is stopped for that.
   */
  public static void endTurn() throws InterruptedException {
    SharedPool pool = inUse;
    if (pool != null && (pool.isNewForEachTurn() || !UsageMeter.otherThreadsComeToRest())) {
      pool.stop();
      pool.running.awaitThreadsGone();
    }
  }

  /** Begins a turn, with a new pool if the last one was stopped. */
  public static void beginTurn() throws InterruptedException {
    SharedPool pool = inUse;
    if (pool != null && pool.executor().isShutdown()) {
      pool.start(pool.family, pool.shape);
    }
  }

  /** Starts the meter, before any caller begins. */
  @Setup(Level.Iteration)
  public synchronized void startMeter() {
    unchargedSince = UsageMeter.allThreads();
  }

  /** Stops the pool, unless a caller has. */
  @TearDown
  public synchronized void stop() throws InterruptedException {
    if (!running.executor().isShutdown()) {
      running.terminate();
    }
  }

  StandardSpec spec(int workers) {
    return new StandardSpec(workers);
  }

  /** Waits until every submitter has called this. It spins, so that all go on at once. */
  @SuppressWarnings("ThreadPriorityCheck")
  final void awaitSubmitters() {
    long all = (arrivals.getAndIncrement() / shape.submitters() + 1) * shape.submitters();
    while (arrivals.get() < all) {
      Thread.yield();
    }
  }

  /** Is called each time that a new pool runs. */
  void started() throws InterruptedException {}

  /**
   * Whether each turn gets a new pool. Much of a score depends on where a pool's objects and
   * threads happen to be placed, and new pools average that out.
   */
  boolean isNewForEachTurn() {
    return true;
  }

  ExecutorService executor() {
    return running.executor();
  }

  /** Returns what all threads have used in this iteration, to the first caller that asks. */
  synchronized Usage takeUsage() {
    Usage since = unchargedSince;
    unchargedSince = null;
    return since == null ? Usage.NONE : UsageMeter.allThreads().minus(since);
  }
}
