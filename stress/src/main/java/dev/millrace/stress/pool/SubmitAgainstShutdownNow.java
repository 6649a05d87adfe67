package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZII_Result;

/** With no worker running, a task is returned or rejected, and the pool ends once. */
@JCStressTest
@Outcome(id = "true, 1, 1", expect = ACCEPTABLE, desc = "Returned")
@Outcome(id = "false, 0, 1", expect = ACCEPTABLE, desc = "Rejected")
@Outcome(expect = FORBIDDEN, desc = "Lost, repeated, or the pool did not end once")
@State
public class SubmitAgainstShutdownNow {

  private final ManualPool pool = new ManualPool(1, 1);

  @Actor
  public void submit(ZII_Result r) {
    r.r1 = pool.accepts(() -> {});
  }

  @Actor
  public void shutdownNow(ZII_Result r) {
    r.r2 = pool.shutdownNow().size();
  }

  @Arbiter
  public void finish(ZII_Result r) {
    pool.runWorkers();
    r.r3 = pool.terminations();
  }
}
