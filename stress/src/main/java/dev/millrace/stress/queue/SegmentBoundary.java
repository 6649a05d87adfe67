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
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Both actors add segments and retire them. Each polls after its offer, so it finds an item. */
@JCStressTest
@Outcome(
    id = {"a, b, true", "b, a, true"},
    expect = ACCEPTABLE,
    desc = "One each")
@Outcome(expect = FORBIDDEN, desc = "An item was lost between segments")
@State
public class SegmentBoundary {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 1);

  @Actor
  public void left(LLL_Result r) {
    queue.add("a");
    r.r1 = queue.poll();
  }

  @Actor
  public void right(LLL_Result r) {
    queue.add("b");
    r.r2 = queue.poll();
  }

  @Arbiter
  public void empty(LLL_Result r) {
    r.r3 = queue.isEmpty();
  }
}
