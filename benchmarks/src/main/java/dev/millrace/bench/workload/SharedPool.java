package dev.millrace.bench.workload;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.bench.contender.Family;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One pool for the whole fork, with a worker for each core. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class SharedPool extends Entry {
  RunningPool running;

  @GuardedBy("this")
  private @Nullable Usage unchargedSince;

  /** The same with far more workers than cores. */
  @State(Scope.Benchmark)
  public static class Wide extends SharedPool {
    @Override
    Spec spec() {
      return new Spec(Spec.WIDE);
    }
  }

  /** Starts the pool. */
  @Setup
  public void start() {
    running = new RunningPool(contender, family(), spec());
    started();
  }

  /** Starts the meter, before any caller begins. */
  @Setup(Level.Iteration)
  public synchronized void startMeter() {
    unchargedSince = Meter.allThreads();
  }

  /** Stops the pool, unless a caller has. */
  @TearDown
  public synchronized void stop() throws InterruptedException {
    if (!running.executor().isShutdown()) {
      running.terminate();
    }
  }

  Spec spec() {
    return new Spec(Spec.CORES);
  }

  /** Is called once the pool runs. */
  void started() {}

  String family() {
    return Family.GENERAL;
  }

  ExecutorService executor() {
    return running.executor();
  }

  /** Returns what all threads have used in this iteration, to the first caller that asks. */
  synchronized Usage takeUsage() {
    Usage since = unchargedSince;
    unchargedSince = null;
    return since == null ? Usage.NONE : Meter.allThreads().minus(since);
  }
}
