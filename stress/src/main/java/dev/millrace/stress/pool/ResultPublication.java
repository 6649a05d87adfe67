package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Whoever finds a future done, or the task counted as completed, sees what the task wrote. */
@JCStressTest
@Outcome(
    id = {"-1, -1", "42, -1", "-1, 42", "42, 42"},
    expect = ACCEPTABLE,
    desc = "Not done yet, or seen whole")
@Outcome(expect = FORBIDDEN, desc = "Done before its effects")
@State
public class ResultPublication {

  private final ManualPool pool = new ManualPool(1, 1);
  private int output;
  private final Future<?> future = pool.submit(() -> output = 42);

  @Actor
  public void worker() {
    pool.runWorkers();
  }

  @Actor
  public void reader(II_Result r) {
    r.r1 = pool.getCompletedTaskCount() == 1 ? output : -1;
    r.r2 = future.isDone() ? output : -1;
  }
}
