package dev.millrace.bench.workload;

import dev.millrace.toolkit.Work;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** The time from handing a pool one task to having its result. */
public class RoundTrip extends SteadyStateWorkload {
  private static final String ANSWER = "done";

  /** Submits an empty task and waits for its result. */
  @Benchmark
  @Warmup(iterations = UNTIL_COMPILER_RESTS)
  @Case(
      id = "roundTrip.single",
      order = 200,
      about = "submit().get() of an empty task, 1 caller",
      reach = Reach.QUICK,
      millis = 4_600)
  public void single(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    callEmpty(pool, caller);
  }

  /** Does the same from more callers than there are cores, with tasks that take a while. */
  @Benchmark
  @Threads(8)
  @Case(
      id = "roundTrip.crowded",
      order = 210,
      about = "submit().get() of a 10 us task, 8 callers together")
  public void crowded(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    call(
        pool,
        caller,
        () -> {
          Work.spin(10_000);
          return ANSWER;
        });
  }

  static void callEmpty(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    call(pool, caller, () -> ANSWER);
  }

  private static void call(SharedPool pool, Caller caller, Callable<String> task)
      throws InterruptedException, ExecutionException {
    String result = pool.executor().submit(task).get();
    if (!ANSWER.equals(result)) {
      throw new IllegalStateException("The future held " + result);
    }
    caller.completed(pool, 1);
  }
}
