package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A thread that keeps a shared pool busy. Every thread's use is charged to its tasks. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // Every benchmark that has a caller calls completed.
public class Caller {
  private SharedPool pool;
  private long tasks;

  /** Records tasks that this thread has seen through the pool. */
  void completed(SharedPool pool, long tasks) {
    this.pool = pool;
    this.tasks += tasks;
  }

  /** Charges the iteration. JMH calls this once every caller has stopped. */
  @TearDown(Level.Iteration)
  public void charge(Cost cost) {
    cost.record(pool.takeUsage(), tasks);
    tasks = 0;
  }

  /** Stops the pool here, since JMH's other threads sleep a second if a shared fixture is slow. */
  @TearDown
  public void stopPool() throws InterruptedException {
    pool.stop();
  }
}
