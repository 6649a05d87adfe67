package dev.millrace.bench.workload;

import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * How a workload of your own reaches the pool. Extend {@link SteadyStateWorkload}, and give each
 * {@code @Benchmark} method a {@link Case} and a parameter of this type. A call of the method uses
 * it once, and counts as its {@code @OperationsPerInvocation}. Keep a call to a few milliseconds,
 * and the waiting tasks of all submitters under the bound of 65,536.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls attach first.
public class Submitter {
  /** Gives a pool some work, and waits until all of it is done. */
  public interface Use {
    /** Does that. The pool changes from one call to the next, so keep no reference to it. */
    void accept(ExecutorService pool) throws Exception;
  }

  private SharedPool pool;
  private Caller caller;
  private int operations;
  private Bursts bursts;

  /** The task of the present burst. Each execute publishes it. */
  private Runnable task;

  /** Written by a worker before it counts its task. */
  private volatile @Nullable Throwable failure;

  /** Is called by JMH. */
  @Setup
  public void attach(SharedPool pool, Caller caller, BenchmarkParams benchmark) {
    this.pool = pool;
    this.caller = caller;
    operations = benchmark.getOpsPerInvocation();
    bursts = new Bursts(this::runTask, operations);
  }

  /**
   * Executes the task once for each operation, and waits for all. A task that throws fails the
   * fork.
   */
  public void burst(Runnable task) throws InterruptedException {
    this.task = task;
    bursts.run(pool, caller);
    if (failure != null) {
      throw new IllegalStateException("The workload's task threw " + failure, failure);
    }
  }

  /** Uses the pool in any other way. */
  public void run(Use use) throws Exception {
    use.accept(pool.executor());
    caller.completed(pool, operations);
  }

  private void runTask() {
    try {
      task.run();
    } catch (Throwable e) {
      failure = e;
    }
  }
}
