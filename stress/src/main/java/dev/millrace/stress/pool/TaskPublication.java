package dev.millrace.stress.pool;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A task sees what its submitter wrote, on whichever actor's thread it runs. */
@JCStressTest
@Outcome(id = "42", expect = ACCEPTABLE, desc = "Seen whole")
@Outcome(expect = FORBIDDEN, desc = "The task ran before its data arrived, or never")
@State
public class TaskPublication {

  private final ManualPool pool = new ManualPool(1, 2);
  private int input;
  private int seen = -1;

  public TaskPublication() {
    pool.execute(() -> {});
  }

  @Actor
  public void submitter() {
    input = 42;
    pool.execute(() -> seen = input);
  }

  @Actor
  public void worker() {
    pool.runWorkers();
  }

  @Arbiter
  public void result(I_Result r) {
    pool.runWorkers();
    r.r1 = seen;
  }
}
