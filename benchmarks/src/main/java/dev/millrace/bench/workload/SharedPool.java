package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One pool for the whole fork, with a worker for each core. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, then calls start.
public class SharedPool {
  /** The id of the pool to measure. */
  @Param("millrace")
  public String contender;

  RunningPool running;

  /** Starts the pool. */
  @Setup
  public void start() {
    running = new RunningPool(contender, Runtime.getRuntime().availableProcessors());
  }

  /** Stops the pool. */
  @TearDown
  public void stop() throws InterruptedException {
    running.terminate();
  }
}
