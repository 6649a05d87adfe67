package dev.millrace.timer;

import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Decides how late a worker may wake for the timers. The queue's lock guards it.
 *
 * <p>A worker that is awake takes whatever is due, so the slack only ever moves a wake-up.
 */
final class Slack {
  /**
   * Written under the lock. It only ever falls to 0, so a stale reading costs just a needless call.
   */
  private volatile long nanos;

  /** The queued timers that get no slack. */
  private final NavigableSet<TimerEntry> punctual = new TreeSet<>(TimerEntry::compareDueTimes);

  /** When a worker last looked at the queue. Every sleeper has looked. */
  private long lastLook;

  /** Once {@link #hurried}, the timers that were due by then get no slack. */
  private long hurriedAt;

  private boolean hurried;

  Slack(long nanos) {
    this.nanos = nanos;
  }

  long nanos() {
    return nanos;
  }

  /** Takes the slack from every timer, for good. */
  void end() {
    nanos = 0;
  }

  /** Takes the slack from the timers that are due now. */
  void hurry(long now) {
    hurried = true;
    hurriedAt = now;
  }

  /** Takes the slack from one queued timer. */
  void waive(TimerEntry entry) {
    punctual.add(entry);
  }

  /** Forgets a timer that has left the queue. */
  void left(TimerEntry entry) {
    if (!punctual.isEmpty()) {
      punctual.remove(entry);
    }
  }

  /** Records that a worker looks at the queue. */
  void looked(long now) {
    lastLook = now;
  }

  /**
   * Returns the latest time at which a worker may wake.
   *
   * <p>For timers that a worker has left behind to run another, the slack counts from then. That
   * worker will usually be back for them, and they need a second one only if its task blocks.
   *
   * @param due when the first timer is due
   * @param crowded whether the queue needs the room that due timers take up
   */
  long latestWakeUp(long due, boolean crowded) {
    long allowed = nanos;
    if (allowed == 0 || crowded || (hurried && due - hurriedAt <= 0)) {
      return due;
    }
    long latest = later(due, lastLook) + allowed;
    if (punctual.isEmpty()) {
      return latest;
    }
    // Never before the first is due: a user's timer may change its delay, and a worker would spin.
    long onTime = later(due, punctual.first().dueAt());
    return onTime - latest < 0 ? onTime : latest;
  }

  private static long later(long one, long other) {
    return one - other < 0 ? other : one;
  }
}
