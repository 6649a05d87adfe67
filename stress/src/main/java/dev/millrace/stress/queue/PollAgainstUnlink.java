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
import org.openjdk.jcstress.infra.results.LLLL_Result;

/** A consumer moves the head onto segments of holes while a removal unlinks them. */
@JCStressTest
@Outcome(id = "a, b, e, true", expect = ACCEPTABLE, desc = "In order")
@Outcome(expect = FORBIDDEN, desc = "The list of segments was broken")
@State
public class PollAgainstUnlink {

  private final MillraceQueue<String> queue = TestQueues.tiny(5, 1);

  public PollAgainstUnlink() {
    queue.addAll(List.of("a", "b", "c", "d", "e"));
    queue.remove("c");
  }

  @Actor
  public void poll(LLLL_Result r) {
    r.r1 = queue.poll();
    r.r2 = queue.poll();
    queue.peek();
  }

  @Actor
  public void remove() {
    queue.remove("d");
  }

  @Arbiter
  public void rest(LLLL_Result r) {
    r.r3 = queue.poll();
    r.r4 = queue.isEmpty();
  }
}
