package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** Once a shrink has returned, no offer gets in under the old bound. */
@JCStressTest
@Outcome(id = "true, 2", expect = ACCEPTABLE, desc = "The offer was first")
@Outcome(id = "false, 1", expect = ACCEPTABLE, desc = "The shrink was first")
@Outcome(expect = FORBIDDEN, desc = "The offer landed after the shrink")
@State
public class ShrinkAgainstOffer {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 4);

  public ShrinkAgainstOffer() {
    queue.add("first");
  }

  @Actor
  public void offer(ZI_Result r) {
    r.r1 = queue.offer("second");
  }

  @Actor
  public void shrink(ZI_Result r) {
    queue.setCapacity(1);
    r.r2 = queue.size();
  }
}
