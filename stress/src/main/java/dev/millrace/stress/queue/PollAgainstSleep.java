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

/** A producer that is about to sleep sees the room, or the consumer sees the producer. */
@JCStressTest
@Outcome(
    id = {"awake, true", "woken, true"},
    expect = ACCEPTABLE,
    desc = "Served")
@Outcome(expect = FORBIDDEN, desc = "It slept beside free room")
@State
public class PollAgainstSleep {

  private final WakeUpDetector detector = new WakeUpDetector();
  private final MillraceQueue<String> queue = TestQueues.tiny(1, 2, detector);

  public PollAgainstSleep() {
    queue.add("old");
  }

  @Actor
  public void consumer() {
    queue.remove();
    detector.wakerDone();
  }

  @Actor
  public void producer(LL_Result r) {
    try {
      r.r2 = queue.offer("new", 1, SECONDS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    r.r1 = detector.verdict();
  }
}
