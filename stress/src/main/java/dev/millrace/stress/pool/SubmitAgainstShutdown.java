package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZII_Result;

/** A task is run or rejected, and the pool ends once. */
@JCStressTest
@Outcome(id = "true, 1, 1", expect = ACCEPTABLE, desc = "Run")
@Outcome(id = "false, 0, 1", expect = ACCEPTABLE, desc = "Rejected")
@Outcome(expect = FORBIDDEN, desc = "Lost, repeated, or the pool did not end once")
@State
public class SubmitAgainstShutdown {

  private final ManualPool pool = new ManualPool(1, 1);
  private final AtomicInteger runs = new AtomicInteger();

  @Actor
  public void submit(ZII_Result r) {
    r.r1 = pool.accepts(runs::incrementAndGet);
  }

  @Actor
  public void shutdown() {
    pool.shutdown();
  }

  @Arbiter
  public void finish(ZII_Result r) {
    pool.runWorkers();
    r.r2 = runs.get();
    r.r3 = pool.terminations();
  }
}
