package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** An item is polled or removed, never both, and its place is freed once. */
@JCStressTest
@Outcome(id = "a, false, 1", expect = ACCEPTABLE, desc = "Polled")
@Outcome(id = "b, true, 2", expect = ACCEPTABLE, desc = "Removed")
@Outcome(expect = FORBIDDEN, desc = "Both, neither, or miscounted")
@State
public class PollAgainstRemove {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 2);

  public PollAgainstRemove() {
    queue.addAll(List.of("a", "b"));
  }

  @Actor
  public void poll(LLL_Result r) {
    r.r1 = queue.poll();
  }

  @Actor
  public void remove(LLL_Result r) {
    r.r2 = queue.remove("a");
  }

  @Arbiter
  public void room(LLL_Result r) {
    r.r3 = queue.remainingCapacity();
  }
}
