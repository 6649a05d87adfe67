package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.queue.WaitingQueue;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** The bulk take of {@code shutdownNow} and a consumer share the items between them. */
@JCStressTest
@Outcome(id = "a, bc", expect = ACCEPTABLE, desc = "The consumer was first")
@Outcome(id = "null, abc", expect = ACCEPTABLE, desc = "The bulk take was first")
@Outcome(expect = FORBIDDEN, desc = "An item was repeated or lost, or the claim was passed")
@State
public class PollAgainstTakeAll {
  private final WaitingQueue<String> queue = new WaitingQueue<>(3);

  public PollAgainstTakeAll() {
    List.of("a", "b", "c").forEach(queue::offer);
  }

  @Actor
  public void poll(LL_Result r) {
    r.r1 = queue.poll();
  }

  @Actor
  public void takeAll(LL_Result r) {
    r.r2 = String.join("", queue.takeAll());
  }
}
