package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** Two consumers take two items, and neither finds the queue empty. */
@JCStressTest
@Outcome(
    id = {"a, b", "b, a"},
    expect = ACCEPTABLE,
    desc = "One each")
@Outcome(expect = FORBIDDEN, desc = "An item was repeated or missed")
@State
public class PollAgainstPoll {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 1);

  public PollAgainstPoll() {
    queue.addAll(List.of("a", "b"));
  }

  @Actor
  public void left(LL_Result r) {
    r.r1 = queue.poll();
  }

  @Actor
  public void right(LL_Result r) {
    r.r2 = queue.poll();
  }
}
