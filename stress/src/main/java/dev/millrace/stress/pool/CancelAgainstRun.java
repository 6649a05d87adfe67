package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZIZ_Result;

/** A future that is cancelled and purged while a worker reaches it has one fate. */
@JCStressTest
@Outcome(id = "true, 0, true", expect = ACCEPTABLE, desc = "Cancelled first")
@Outcome(id = "true, 1, true", expect = ACCEPTABLE, desc = "Cancelled while it ran")
@Outcome(id = "false, 1, false", expect = ACCEPTABLE, desc = "Finished first")
@Outcome(expect = FORBIDDEN, desc = "Its state and its fate disagree")
@State
public class CancelAgainstRun {

  private final ManualPool pool = new ManualPool(1, 1);
  private final AtomicInteger runs = new AtomicInteger();
  private final Future<?> future = pool.submit(runs::incrementAndGet);

  @Actor
  public void worker() {
    pool.runWorkers();
  }

  @Actor
  public void cancel(ZIZ_Result r) {
    r.r1 = future.cancel(false);
    pool.purge();
  }

  @Arbiter
  public void finish(ZIZ_Result r) {
    r.r2 = runs.get();
    r.r3 = future.isCancelled();
  }
}
