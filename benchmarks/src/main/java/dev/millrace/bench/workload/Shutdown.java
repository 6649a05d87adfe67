package dev.millrace.bench.workload;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time from {@code shutdown} to termination, with a new pool for each shot. It records no
 * {@link Cost}: a thread's counters are gone once it has ended.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 30)
@Measurement(iterations = 30)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, then calls start.
public class Shutdown {
  private static final int WORKERS = 64;

  /** The id of the pool to measure. */
  @Param("millrace")
  public String contender;

  private RunningPool pool;

  /** Starts a pool and lets its workers fall asleep. */
  @Setup(Level.Iteration)
  public void start() {
    pool = new RunningPool(contender, WORKERS);
    pool.awaitWorkersAsleep();
  }

  /** Shuts the pool down and waits for it to terminate. */
  @Benchmark
  @Case(
      id = "shutdown.idle",
      about = "shutdown() through to termination, " + WORKERS + " idle workers",
      quick = true)
  public void idle() throws InterruptedException {
    pool.terminate();
  }

  /** Keeps this pool's dying threads out of the next shot. */
  @TearDown(Level.Iteration)
  public void awaitThreadsGone() throws InterruptedException {
    pool.awaitThreadsGone();
  }
}
