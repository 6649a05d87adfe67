package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** Whoever has seen an item gone finds its place free. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Gone, and its place was free")
@Outcome(
    id = {"false, true", "false, false"},
    expect = ACCEPTABLE,
    desc = "Not gone yet")
@Outcome(expect = FORBIDDEN, desc = "Empty and full at once")
@State
public class OfferAgainstRemove {

  private final MillraceQueue<String> queue = TestQueues.tiny(1, 2);

  public OfferAgainstRemove() {
    queue.add("old");
  }

  @Actor
  public void remove() {
    queue.remove("old");
  }

  @Actor
  public void offer(ZZ_Result r) {
    r.r1 = queue.isEmpty();
    r.r2 = queue.offer("new");
  }
}
