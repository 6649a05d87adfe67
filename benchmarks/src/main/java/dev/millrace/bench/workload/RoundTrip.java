package dev.millrace.bench.workload;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time from handing a pool one task to having its result. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class RoundTrip {
  private static final String ANSWER = "done";

  /** Submits an empty task and waits for its result. */
  @Benchmark
  @Case(id = "roundTrip.single", about = "submit().get() of an empty task, 1 caller", quick = true)
  public void single(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    String result = pool.running.executor().submit(() -> ANSWER).get();
    if (!ANSWER.equals(result)) {
      throw new IllegalStateException("The future held " + result);
    }
    caller.completed++;
  }
}
