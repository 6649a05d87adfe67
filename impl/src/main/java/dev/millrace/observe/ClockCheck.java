package dev.millrace.observe;

import dev.millrace.queue.QueueView;
import dev.millrace.time.CoarseClock;

/** Has the ticker advance a pool's coarse clock. */
public record ClockCheck(CoarseClock clock) implements PeriodicCheck {
  /**
   * Returns the clock for a pool that is timed, which wakes that pool's ticker when it is needed.
   */
  public static CoarseClock newClock(Monitoring monitoring, QueueView<?> queue, Ticker ticker) {
    if (!monitoring.allowsSampling()) {
      return CoarseClock.stopped();
    }
    CoarseClock clock = new CoarseClock(() -> 2 * queue.accepted() - queue.size(), ticker::tryWake);
    ticker.add(new ClockCheck(clock));
    return clock;
  }

  @Override
  public long check(long now) {
    long pause = clock.advance(now);
    return pause < 0 ? IDLE : pause;
  }
}
