package dev.millrace.stress.queue;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.concurrent.Parking;
import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** The races of the timer queue. */
public final class TimerRaces {
  private TimerRaces() {}

  /** A timer that is cancelled as it is taken gives up its place once. */
  @JCStressTest
  @Outcome(
      id = {"true, 0", "false, 0"},
      expect = ACCEPTABLE,
      desc = "Taken, or removed first")
  @Outcome(expect = FORBIDDEN, desc = "Miscounted")
  @State
  public static class CancelAgainstExpiry {
    private final TestTimers timers = new TestTimers(1, Parking.SYSTEM);
    private final Future<?> timer = requireNonNull(timers.schedule(0));

    @Actor
    public void worker(LL_Result r) {
      r.r1 = timers.queue().poll() != null;
    }

    @Actor
    public void canceller() {
      timer.cancel(false);
    }

    @Arbiter
    public void size(LL_Result r) {
      r.r2 = timers.queue().size();
    }
  }

  /** A worker that is about to wait for a distant timer is told of an earlier one. */
  @JCStressTest
  @Outcome(
      id = {"awake, true", "woken, true"},
      expect = ACCEPTABLE,
      desc = "Served")
  @Outcome(expect = FORBIDDEN, desc = "It slept past a due timer")
  @State
  public static class EarlierTimerAgainstSleep {
    private final WakeUpDetector detector = new WakeUpDetector();
    private final TestTimers timers = new TestTimers(2, detector);

    public EarlierTimerAgainstSleep() {
      requireNonNull(timers.schedule(DAYS.toNanos(1)));
    }

    @Actor
    public void producer() {
      requireNonNull(timers.schedule(0));
      detector.wakerDone();
    }

    @Actor
    public void worker(LL_Result r) {
      try {
        r.r2 = timers.queue().poll(SECONDS.toNanos(1)) != null;
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      r.r1 = detector.verdict();
    }
  }
}
