package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZI_Result;

/** The queue is full, and two submitters race for the last thread. */
@JCStressTest
@Outcome(
    id = {"true, false, 2", "false, true, 2"},
    expect = ACCEPTABLE,
    desc = "One got it")
@Outcome(expect = FORBIDDEN, desc = "The maximum was passed, or not reached")
@State
public class SubmittersAgainstMax {

  private final ManualPool pool = new ManualPool(2, 1);

  public SubmittersAgainstMax() {
    pool.execute(() -> {});
  }

  @Actor
  public void left(ZZI_Result r) {
    r.r1 = pool.accepts(() -> {});
  }

  @Actor
  public void right(ZZI_Result r) {
    r.r2 = pool.accepts(() -> {});
  }

  @Arbiter
  public void threads(ZZI_Result r) {
    r.r3 = pool.getLargestPoolSize();
  }
}
