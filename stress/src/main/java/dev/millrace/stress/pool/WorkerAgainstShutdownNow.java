package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** A queued task is returned, or else it runs, and the pool ends once. */
@JCStressTest
@Outcome(id = "1, 0, 1", expect = ACCEPTABLE, desc = "Run")
@Outcome(id = "0, 1, 1", expect = ACCEPTABLE, desc = "Returned")
@Outcome(expect = FORBIDDEN, desc = "Lost, repeated, or the pool did not end once")
@State
public class WorkerAgainstShutdownNow {

  private final ManualPool pool = new ManualPool(1, 1);
  private final AtomicInteger runs = new AtomicInteger();

  public WorkerAgainstShutdownNow() {
    pool.execute(runs::incrementAndGet);
  }

  @Actor
  public void worker() {
    pool.runWorkers();
    Thread.interrupted(); // A stopped pool interrupts its task, and this is the harness's thread.
  }

  @Actor
  public void shutdownNow(III_Result r) {
    r.r2 = pool.shutdownNow().size();
  }

  @Arbiter
  public void finish(III_Result r) {
    r.r1 = runs.get();
    r.r3 = pool.terminations();
  }
}
