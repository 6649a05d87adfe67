package dev.millrace.stress.queue;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** What a producer wrote before {@code offer}, the consumer sees after {@code poll}. */
@JCStressTest
@Outcome(id = "-1", expect = ACCEPTABLE, desc = "Not offered yet")
@Outcome(id = "42", expect = ACCEPTABLE, desc = "Seen whole")
@Outcome(expect = FORBIDDEN, desc = "The item arrived before its data")
@State
public class ItemPublication {

  private final MillraceQueue<int[]> queue = TestQueues.tiny(1, 1);
  private final int[] item = new int[1];

  @Actor
  public void producer() {
    item[0] = 42;
    queue.add(item);
  }

  @Actor
  public void consumer(I_Result r) {
    int[] polled = queue.poll();
    r.r1 = polled == null ? -1 : polled[0];
  }
}
