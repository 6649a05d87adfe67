package dev.millrace.stress.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.WaitingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.openjdk.jcstress.infra.results.LL_Result;

/** The races of the queues that are not first-in-first-out. */
public final class OrderRaces {
  private OrderRaces() {}

  private static void produce(WaitingQueue<Integer> queue, WakeUpDetector detector) {
    queue.offer(1);
    detector.wakerDone();
  }

  private static void consume(WaitingQueue<Integer> queue, WakeUpDetector detector, LL_Result r) {
    try {
      r.r2 = queue.poll(SECONDS.toNanos(1));
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    r.r1 = detector.verdict();
  }

  /** A consumer that is about to sleep sees the item, or the producer sees the consumer. */
  @JCStressTest
  @Outcome(
      id = {"awake, 1", "woken, 1"},
      expect = ACCEPTABLE,
      desc = "Served")
  @Outcome(expect = FORBIDDEN, desc = "It slept beside an item")
  @State
  public static class PriorityAgainstSleep {
    private final WakeUpDetector detector = new WakeUpDetector();
    private final WaitingQueue<Integer> queue = WaitingQueue.byPriority(1, item -> item, detector);

    @Actor
    public void producer() {
      produce(queue, detector);
    }

    @Actor
    public void consumer(LL_Result r) {
      consume(queue, detector, r);
    }
  }

  /** The same, whichever stripe the item goes to. */
  @JCStressTest
  @Outcome(
      id = {"awake, 1", "woken, 1"},
      expect = ACCEPTABLE,
      desc = "Served")
  @Outcome(expect = FORBIDDEN, desc = "It slept beside an item")
  @State
  public static class StripeAgainstSleep {
    private final WakeUpDetector detector = new WakeUpDetector();
    private final WaitingQueue<Integer> queue = WaitingQueue.striped(2, 1, 2, detector);

    @Actor
    public void producer() {
      produce(queue, detector);
    }

    @Actor
    public void consumer(LL_Result r) {
      consume(queue, detector, r);
    }
  }

  /** A striped queue that never holds more items than its capacity never refuses one. */
  @JCStressTest
  @Outcome(id = "true, true, 2", expect = ACCEPTABLE, desc = "Both got in")
  @Outcome(expect = FORBIDDEN, desc = "Full though it never was, or miscounted")
  @State
  public static class StripeOfferAgainstTraffic {
    private final WaitingQueue<Integer> queue = WaitingQueue.striped(2, 2, 2, Parking.SYSTEM);

    public StripeOfferAgainstTraffic() {
      queue.offer(1);
    }

    @Actor
    public void producer(LLL_Result r) {
      r.r1 = queue.offer(2);
    }

    @Actor
    public void traffic(LLL_Result r) {
      r.r2 = queue.poll() != null && queue.offer(3);
    }

    @Arbiter
    public void size(LLL_Result r) {
      r.r3 = queue.size();
    }
  }
}
