package dev.millrace.stress.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A consumer that is about to sleep sees the item, or the producer sees the consumer. */
@JCStressTest
@Outcome(
    id = {"awake, item", "woken, item"},
    expect = ACCEPTABLE,
    desc = "Served")
@Outcome(expect = FORBIDDEN, desc = "It slept beside an item")
@State
public class OfferAgainstSleep {

  private final WakeUpDetector detector = new WakeUpDetector();
  private final MillraceQueue<String> queue = TestQueues.tiny(1, 2, detector);

  @Actor
  public void producer() {
    queue.add("item");
    detector.wakerDone();
  }

  @Actor
  public void consumer(LL_Result r) {
    try {
      r.r2 = queue.poll(1, SECONDS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    r.r1 = detector.verdict();
  }
}
