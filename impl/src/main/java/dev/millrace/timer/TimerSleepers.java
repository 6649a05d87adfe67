package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.Sleeper;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait for a timer, and until when each sleeps. The queue's lock guards it.
 *
 * <p><i>The leader</i> sets its alarm for the first timer. With a slack, <i>the deputy</i> sets its
 * alarm one slack after the leader's, so that it can succeed the leader without being woken. The
 * others are idle, and sleep until they are woken.
 *
 * <p>An alarm is chosen under the lock and never changes, and a thread takes the lock again after
 * each sleep. So {@link #wakeBy} can rely on an alarm that is early enough, whether its thread has
 * yet to park, is parked, or is already on its way back. Any other leader it wakes.
 */
final class TimerSleepers {
  private final Parking parking;

  /**
   * Keyed by the order in which they went to sleep, so that any of them can leave cheaply. The
   * newest is woken first, so that surplus threads expire.
   */
  private final NavigableMap<Long, Sleep> idle = new TreeMap<>();

  private long tickets;
  private @Nullable Sleep leader;
  private @Nullable Sleep deputy;

  /**
   * The time that a leader was last woken for, while {@link #keepsAlarm}. The next leader sleeps no
   * longer even if that timer has gone, so that the timers which follow it need wake nobody.
   */
  private long keptAlarm;

  private boolean keepsAlarm;

  /** One sleep of one thread. Only that thread sets the alarm, before it releases the lock. */
  static final class Sleep {
    private final Sleeper sleeper = new Sleeper();

    /** Boxed once, so that leaving needs no memory. */
    private @Nullable Long ticket;

    private boolean hasAlarm;
    private long alarm;
    private boolean woken;

    /** Makes it end no later than the given time. */
    void endBy(long time) {
      if (!endsBy(time)) {
        hasAlarm = true;
        alarm = time;
      }
    }

    private boolean endsBy(long time) {
      return hasAlarm && alarm - time <= 0;
    }

    /** Sleeps, with no lock held. */
    void await(Parking parking) {
      sleeper.sleep(parking, hasAlarm, alarm);
    }
  }

  TimerSleepers(Parking parking) {
    this.parking = parking;
  }

  int count() {
    return idle.size() + (leader == null ? 0 : 1) + (deputy == null ? 0 : 1);
  }

  boolean hasLeader() {
    return leader != null;
  }

  /** Adds a sleeper that has found no timer. */
  void add(Sleep sleep, long now) {
    if (leader == null && hasKeptAlarm(now)) {
      lead(sleep, keptAlarm);
    } else {
      addIdle(sleep);
    }
  }

  /** Adds a sleeper that has found a first timer, which needs a worker from due to latest. */
  void add(Sleep sleep, long now, long due, long latest, long slack) {
    if (leader == null) {
      lead(sleep, hasKeptAlarm(now) && keptAlarm - latest < 0 ? keptAlarm : latest);
    } else if (deputy == null && slack > 0) {
      // A leader that wakes before anything is due will go back to sleep until the latest time.
      boolean takesAtAlarm = !leader.woken && leader.alarm - due >= 0;
      sleep.endBy((takesAtAlarm ? leader.alarm : latest) + slack);
      deputy = sleep;
    } else {
      addIdle(sleep);
    }
  }

  /** Removes a thread that is back from its sleep. */
  void remove(Sleep sleep) {
    if (sleep == leader) {
      leader = null;
    } else if (sleep == deputy) {
      deputy = null;
    } else if (sleep.ticket != null) {
      idle.remove(sleep.ticket);
    }
  }

  /** Makes sure that a sleeper, if there is any, leads and looks at the queue by the given time. */
  void wakeBy(long latest) {
    if (leader == null) {
      leader = successor();
    }
    if (leader == null || leader.endsBy(latest)) {
      return;
    }
    if (!leader.woken || latest - keptAlarm < 0) {
      keptAlarm = latest;
      keepsAlarm = true;
    }
    leader.sleeper.tryWake(parking);
    leader.woken = true;
  }

  private @Nullable Sleep successor() {
    Sleep next = deputy;
    deputy = null;
    return next != null || idle.isEmpty() ? next : requireNonNull(idle.remove(idle.lastKey()));
  }

  private boolean hasKeptAlarm(long now) {
    keepsAlarm = keepsAlarm && keptAlarm - now > 0;
    return keepsAlarm;
  }

  private void lead(Sleep sleep, long alarm) {
    sleep.endBy(alarm);
    leader = sleep;
  }

  private void addIdle(Sleep sleep) {
    Long ticket = ++tickets;
    sleep.ticket = ticket;
    idle.put(ticket, sleep);
  }
}
