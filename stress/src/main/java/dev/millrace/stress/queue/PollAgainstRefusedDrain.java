package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** An item that a drain's target refuses is still the next one out. */
@JCStressTest
@Outcome(id = "a, true, 1", expect = ACCEPTABLE, desc = "The target refused an item")
@Outcome(expect = FORBIDDEN, desc = "The refused item was skipped or lost")
@State
public class PollAgainstRefusedDrain {

  private final MillraceQueue<String> queue = TestQueues.tiny(2, 2);

  public PollAgainstRefusedDrain() {
    queue.addAll(List.of("a", "b"));
  }

  @Actor
  public void poll(LLL_Result r) {
    r.r1 = queue.poll();
  }

  @Actor
  public void drain(LLL_Result r) {
    try {
      queue.drainTo(new RefusingList());
      r.r2 = false;
    } catch (IllegalArgumentException refused) {
      r.r2 = true;
    }
  }

  @Arbiter
  public void size(LLL_Result r) {
    r.r3 = queue.size();
  }

  private static final class RefusingList extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean add(String item) {
      throw new IllegalArgumentException("refused");
    }
  }
}
