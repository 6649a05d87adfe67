package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A task that is queued as the last worker expires gets that worker, or a new one. */
@JCStressTest
@Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "The old worker ran it")
@Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "A new worker ran it")
@Outcome(expect = FORBIDDEN, desc = "Stranded or repeated")
@State
public class SubmitAgainstExpiry {

  private final ManualPool pool = new ManualPool(1, 2);
  private final AtomicInteger runs = new AtomicInteger();

  public SubmitAgainstExpiry() {
    pool.execute(() -> {});
  }

  @Actor
  public void worker() {
    pool.runWorkers();
  }

  @Actor
  public void submit() {
    pool.execute(runs::incrementAndGet);
  }

  @Arbiter
  public void finish(II_Result r) {
    r.r1 = runs.getAndSet(0);
    pool.runWorkers();
    r.r2 = runs.get();
  }
}
