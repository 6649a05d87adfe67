package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZI_Result;

/** Two producers race for the last free place. */
@JCStressTest
@Outcome(
    id = {"true, false, 2", "false, true, 2"},
    expect = ACCEPTABLE,
    desc = "One got it")
@Outcome(expect = FORBIDDEN, desc = "The bound was passed, or not reached")
@State
public class OfferAgainstOffer {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 2);

  public OfferAgainstOffer() {
    queue.add("first");
  }

  @Actor
  public void left(ZZI_Result r) {
    r.r1 = queue.offer("left");
  }

  @Actor
  public void right(ZZI_Result r) {
    r.r2 = queue.offer("right");
  }

  @Arbiter
  public void size(ZZI_Result r) {
    r.r3 = queue.size();
  }
}
