package dev.millrace.bench.workload;

import dev.millrace.toolkit.Work;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The time from handing a pool one task to having its result. */
public class RoundTrip extends SteadyStateWorkload {
  private static final String ANSWER = "done";
  static final Callable<String> EMPTY = () -> ANSWER;

  private Callable<String> task = EMPTY;

  /** Makes the task. */
  @Setup
  public void plan(BenchmarkParams benchmark) {
    long nanos = Shape.of(benchmark).taskNanos();
    if (nanos > 0) {
      task =
          () -> {
            Work.spin(nanos);
            return ANSWER;
          };
    }
  }

  /** Submits an empty task and waits for its result. */
  @Benchmark
  @Warmup(iterations = UNTIL_COMPILER_RESTS)
  @Case(
      id = "roundTrip.single",
      order = 200,
      about = "submit().get() of {task}, {submitters}",
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK},
      reach = Reach.QUICK,
      millis = 4_600)
  public void single(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    call(pool, caller, task);
  }

  /** Does the same from more callers than there are cores, with tasks that take a while. */
  @Benchmark
  @Threads(8)
  @Case(
      id = "roundTrip.crowded",
      order = 210,
      about = "submit().get() of {task}, {submitters} together",
      submittersPerCore = 4,
      taskNanos = 10_000,
      takes = {Quantity.WORKERS, Quantity.TASK})
  public void crowded(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    call(pool, caller, task);
  }

  static void call(SharedPool pool, Caller caller, Callable<String> task)
      throws InterruptedException, ExecutionException {
    String result = pool.executor().submit(task).get();
    if (!ANSWER.equals(result)) {
      throw new IllegalStateException("The future held " + result);
    }
    caller.completed(pool, 1);
  }
}
