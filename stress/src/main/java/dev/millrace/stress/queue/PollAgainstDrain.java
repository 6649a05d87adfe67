package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A drain and a consumer share the items between them. */
@JCStressTest
@Outcome(id = "a, b", expect = ACCEPTABLE, desc = "The consumer was first")
@Outcome(id = "b, a", expect = ACCEPTABLE, desc = "The consumer came in between")
@Outcome(id = "null, ab", expect = ACCEPTABLE, desc = "The drain was first")
@Outcome(expect = FORBIDDEN, desc = "An item was repeated or lost")
@State
public class PollAgainstDrain {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 1);

  public PollAgainstDrain() {
    queue.addAll(List.of("a", "b"));
  }

  @Actor
  public void poll(LL_Result r) {
    r.r1 = queue.poll();
  }

  @Actor
  public void drain(LL_Result r) {
    List<String> drained = new ArrayList<>();
    queue.drainTo(drained);
    r.r2 = String.join("", drained);
  }
}
