package dev.millrace.bench.workload;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.millrace.bench.contender.TimerService;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A timer contender that holds so many timers, none of which is due within a fork. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class PendingTimers extends SharedPool {
  static final int MILLION = 1_000_000;
  static final long HOUR = HOURS.toNanos(1);

  private final SplittableRandom random = new SplittableRandom(1);
  private final CompletionCounter fired = new CompletionCounter();
  final Runnable task = fired.task(0);
  TimerService timers;
  private Object[] ring;
  private int oldest;

  /** With a thousand. */
  @State(Scope.Benchmark)
  public static class Thousand extends PendingTimers {
    @Override
    void started() {
      super.started();
      fill(new Object[1_000], false);
    }
  }

  /** With a million, all of the same delay, as time-outs are. */
  @State(Scope.Benchmark)
  public static class Million extends PendingTimers {
    @Override
    void started() {
      super.started();
      fill(new Object[MILLION], false);
    }
  }

  /** With a million, of random delays. */
  @State(Scope.Benchmark)
  public static class Mixed extends PendingTimers {
    @Override
    void started() {
      super.started();
      fill(new Object[MILLION], true);
    }
  }

  @Override
  void started() {
    timers = (TimerService) executor();
  }

  /** Sets a timer for each place in the ring. */
  final void fill(Object[] handles, boolean mixed) {
    ring = handles;
    Arrays.setAll(ring, any -> timers.schedule(task, delay(mixed)));
  }

  /** Cancels the timer that was set first, and sets another. */
  final void replaceOldest(boolean mixed) {
    timers.cancel(ring[oldest]);
    ring[oldest] = timers.schedule(task, delay(mixed));
    oldest = oldest + 1 == ring.length ? 0 : oldest + 1;
  }

  /** Sets a timer, and cancels it. */
  final void setAndCancel() {
    timers.cancel(timers.schedule(task, HOUR));
  }

  /** Waits for deferred clean-up, and checks that no timer has fired. */
  final void awaitCompletion() throws InterruptedException {
    timers.awaitDeferredWork();
    fired.check();
  }

  private long delay(boolean mixed) {
    return mixed ? HOUR + random.nextLong(HOUR) : HOUR;
  }
}
