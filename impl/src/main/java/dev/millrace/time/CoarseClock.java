package dev.millrace.time;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A clock that costs one read of a field. The pool's ticker advances it each millisecond, but only
 * while tasks come so fast that this saves more than it costs. At other times it is <i>stopped</i>,
 * and every task is timed by the real clock.
 */
public class CoarseClock {
  /** Stands for a time that was not read. */
  public static final long UNREAD = Long.MIN_VALUE;

  static final long TICK_NANOS = 1_000_000;

  /** While it runs, one task in so many is timed. A power of two. */
  static final int TASKS_PER_SAMPLE = 16;

  /** While it is stopped, one submit in so many looks at the traffic. A power of two. */
  private static final int TASKS_PER_LOOK = 256;

  /**
   * It starts when the queue has had so many offers and polls within the window. That is half a
   * million tasks a second, at which their readings cost some three times as much as the ticks. A
   * shorter burst would leave too few samples.
   */
  private static final long TRAFFIC_TO_START = 4_096;

  private static final long WINDOW_NANOS = 4 * TICK_NANOS;

  /** It stops at half that rate. */
  private static final long SLOWEST_NANOS_PER_EVENT = 2_000;

  /** A tick that has lasted so long shows that the ticker is held up. */
  private static final long STALE_NANOS = 10 * TICK_NANOS;

  private final LongSupplier traffic;
  private final Runnable wakeTicker;

  /** Only the ticker starts a tick. Any thread may end one. */
  private final AtomicReference<@Nullable Tick> present = new AtomicReference<>();

  /** Submitters set this, and the ticker clears it. */
  private volatile boolean wanted;

  // Submitters race to write these two. A lost update only makes the clock start sooner or later.
  private long windowStart;
  private long trafficAtWindowStart;

  /** Only the ticker uses this. */
  private long trafficAtLastTick;

  /**
   * Makes a clock that is stopped.
   *
   * @param traffic counts the offers and polls of the pool's queue
   * @param wakeTicker has {@link #advance} called soon, if it can. It must not throw
   */
  public CoarseClock(LongSupplier traffic, Runnable wakeTicker) {
    this.traffic = traffic;
    this.wakeTicker = wakeTicker;
    // A first call could otherwise come on a full heap or stack, and fail for good.
    ThreadLocalRandom.current();
    present.compareAndSet(null, null);
  }

  /** Returns a clock that never starts, for a pool that times every task. */
  public static CoarseClock stopped() {
    return new CoarseClock(() -> 0, () -> {});
  }

  /** Reads the real clock. Tests override this. */
  public long now() {
    return System.nanoTime();
  }

  /** Returns the present tick, or null while the clock is stopped. */
  public final @Nullable Tick tick() {
    return present.get();
  }

  /**
   * Returns the real time for a task that is being submitted, or {@link #UNREAD}. The sample is
   * random, since every 16th task could always be of the same kind.
   *
   * @param tick what {@link #tick} has just returned
   */
  public final long sample(@Nullable Tick tick) {
    int dice = ThreadLocalRandom.current().nextInt();
    if (tick != null && (dice & (TASKS_PER_SAMPLE - 1)) != 0) {
      return UNREAD;
    }
    long now = now();
    if (tick != null) {
      stopIfStale(tick, now);
    } else if ((dice & (TASKS_PER_LOOK - 1)) == 0) {
      startIfBusy(now);
    }
    return now;
  }

  final void startIfBusy(long now) {
    long seen = traffic.getAsLong();
    boolean inWindow = Long.compareUnsigned(now - windowStart, WINDOW_NANOS) < 0;
    if (inWindow && seen - trafficAtWindowStart < TRAFFIC_TO_START) {
      return;
    }
    windowStart = now;
    trafficAtWindowStart = seen;
    if (inWindow && !wanted) {
      wanted = true;
      wakeTicker.run();
    }
  }

  /** Whoever reads the real clock calls this, so that no task depends on a ticker that is stuck. */
  final void stopIfStale(Tick tick, long now) {
    if (now - tick.start > STALE_NANOS) {
      replace(tick, null);
    }
  }

  /**
   * Starts the next tick, or stops the clock. Only the ticker calls this.
   *
   * @return the time until the next call, or -1 if the clock has stopped
   */
  public final long advance(long now) {
    long seen = traffic.getAsLong();
    Tick last = tick();
    boolean busy =
        last == null
            ? wanted
            : now - last.start <= (seen - trafficAtLastTick) * SLOWEST_NANOS_PER_EVENT;
    wanted = false;
    trafficAtLastTick = seen;
    replace(last, busy ? new Tick(now) : null);
    return busy ? TICK_NANOS : -1;
  }

  private void replace(@Nullable Tick last, @Nullable Tick next) {
    if (present.compareAndSet(last, next) && last != null) {
      last.end(now());
    }
  }
}
