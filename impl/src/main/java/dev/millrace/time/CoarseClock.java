package dev.millrace.time;

import dev.millrace.concurrent.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A clock that costs one read of a field. The pool's ticker advances it each millisecond, but only
 * while tasks come so fast that this saves more than it costs. At other times it is <i>stopped</i>,
 * and every task is timed by the real clock.
 */
public class CoarseClock {

  static final long TICK_NANOS = 1_000_000;

  /** While it runs, one task in so many is timed. A power of two. */
  static final int TASKS_PER_SAMPLE = 32;

  /** While it is stopped, one submit in so many looks at the traffic. A power of two. */
  private static final int TASKS_PER_LOOK = 256;

  /**
   * It starts when the queue has had so many offers and polls within the window. That is half a
   * million tasks a second, at which their readings cost some three times as much as the ticks. A
   * shorter burst would leave too few samples.
   */
  private static final long TRAFFIC_TO_START = 2_048;

  private static final long WINDOW_NANOS = 2 * TICK_NANOS;

  /** A tick is quiet at half that rate. */
  private static final long SLOWEST_NANOS_PER_EVENT = 2_000;

  /** It runs on through a lull of so many ticks, as between the bursts of {@code equipped.1us}. */
  private static final int QUIET_TICKS_TO_STOP = 8;

  /** A tick that has lasted so long shows that the ticker is held up. */
  private static final long STALE_NANOS = 10 * TICK_NANOS;

  private static final VarHandle PRESENT =
      Handles.field(MethodHandles.lookup(), "present", Tick.class);

  private final LongSupplier traffic;
  private final BooleanSupplier wakeTicker;

  /** A submitter starts the first tick, and the ticker the others. Any thread may end one. */
  private volatile @Nullable Tick present;

  // Submitters race to write these two. A lost update only makes the clock start sooner or later.
  private long windowStart;
  private long trafficAtWindowStart;

  // Only the ticker uses these two.
  private long trafficAtLastTick;
  private int quietTicks;

  /**
   * Makes a clock that is stopped.
   *
   * @param traffic counts the offers and polls of the pool's queue
   * @param wakeTicker has {@link #advance} called soon, or else returns false. It must not throw
   */
  @SuppressWarnings("this-escape") // The handle writes only its own field.
  public CoarseClock(LongSupplier traffic, BooleanSupplier wakeTicker) {
    this.traffic = traffic;
    this.wakeTicker = wakeTicker;
    // A first call could otherwise come on a full heap or stack, and fail for good.
    ThreadLocalRandom.current();
    replace(null, null);
  }

  /** Returns a clock that never starts, for a pool that times every task. */
  public static CoarseClock stopped() {
    return new CoarseClock(() -> 0, () -> false);
  }

  /** Reads the real clock. Tests override this. */
  public long now() {
    return System.nanoTime();
  }

  /** Returns the present tick, or null while the clock is stopped. */
  public final @Nullable Tick tick() {
    return present;
  }

  /**
   * Returns the stamp for a task that is being submitted. The sample is random, since every 32nd
   * task could always be of the same kind.
   */
  public final Stamp stamp() {
    Tick tick = present;
    int dice = ThreadLocalRandom.current().nextInt();
    if (tick != null && (dice & (TASKS_PER_SAMPLE - 1)) != 0) {
      return tick;
    }
    long now = now();
    if (tick != null) {
      stopIfStale(tick, now);
      return Stamp.sampleAt(now, tick);
    }
    if ((dice & (TASKS_PER_LOOK - 1)) == 0) {
      startIfBusy(now);
    }
    return Stamp.at(now);
  }

  final void startIfBusy(long now) {
    long seen = traffic.getAsLong();
    boolean inWindow = Long.compareUnsigned(now - windowStart, WINDOW_NANOS) < 0;
    if (inWindow && seen - trafficAtWindowStart < TRAFFIC_TO_START) {
      return;
    }
    windowStart = now;
    trafficAtWindowStart = seen;
    if (inWindow) {
      start(new Tick(now));
    }
  }

  /** The ticker is woken second, so it finds the tick even if it has just stopped the clock. */
  private void start(Tick first) {
    if (replace(null, first) && !wakeTicker.getAsBoolean()) {
      replace(first, null);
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
    Tick last = present;
    if (last == null) {
      return -1;
    }
    long seen = traffic.getAsLong();
    boolean quiet = now - last.start > (seen - trafficAtLastTick) * SLOWEST_NANOS_PER_EVENT;
    trafficAtLastTick = seen;
    quietTicks = quiet ? quietTicks + 1 : 0;
    replace(last, quietTicks < QUIET_TICKS_TO_STOP ? new Tick(now) : null);
    return present == null ? -1 : TICK_NANOS;
  }

  private boolean replace(@Nullable Tick last, @Nullable Tick next) {
    boolean replaced = PRESENT.compareAndSet(this, last, next);
    if (replaced && last != null) {
      last.end(now());
    }
    return replaced;
  }
}
