package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A thread that keeps the shared pool busy. Its own use and the workers' are both charged. */
@State(Scope.Thread)
public class Caller {
  /** How many tasks this thread has seen completed in this iteration. */
  long completed;

  private Usage atStart = Usage.NONE;

  /** Starts the meter. */
  @Setup(Level.Iteration)
  public void start() {
    completed = 0;
    atStart = Usage.of(Thread.currentThread());
  }

  /** Stops the meter. */
  @TearDown(Level.Iteration)
  public void stop(SharedPool pool, Cost cost) {
    Usage own = Usage.of(Thread.currentThread()).minus(atStart);
    cost.record(own.plus(pool.running.takeUsage()), completed);
  }
}
