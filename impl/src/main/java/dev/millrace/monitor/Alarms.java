package dev.millrace.monitor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Which alarms a pool raises, and their listener. It is immutable: each {@code on} method returns a
 * copy.
 *
 * <pre>{@code
 * builder.alarms(Alarms.defaults().onRunAbove(Duration.ofSeconds(5)).reportTo(pager::send));
 * }</pre>
 *
 * <p>Each kind is raised at most once in the repeat interval, and is followed by an alarm that says
 * when it has cleared. The pool is checked four times within the shortest threshold or repeat
 * interval, and at least four times a second.
 *
 * <p>A condition, such as a full queue, clears as soon as it ends. Events, such as rejections,
 * clear after a whole interval without one. When the pool terminates, it delivers the events that
 * the interval was holding back. A pause of the whole JVM counts towards no alarm, though the
 * statistics show it.
 */
public final class Alarms {
  // What stands in for the bound of a queue that has none. Pending timers are no backlog.
  private static final int UNBOUNDED_TASKS = 10_000;
  private static final int UNBOUNDED_TIMERS = 100_000;

  private final Map<Alarm.Kind, Duration> thresholds;
  private final double queueShare;
  private final Duration repeatInterval;
  private final AlarmListener listener;

  private Alarms(
      Map<Alarm.Kind, Duration> thresholds,
      double queueShare,
      Duration repeatInterval,
      AlarmListener listener) {
    this.thresholds = thresholds;
    this.queueShare = queueShare;
    this.repeatInterval = repeatInterval;
    this.listener = listener;
  }

  /** {@return no alarm yet, with the logging listener and a repeat interval of a minute} */
  public static Alarms none() {
    return new Alarms(Map.of(), 1, Duration.ofMinutes(1), AlarmListener.logging());
  }

  /**
   * {@return every alarm} They report a queue above 80% for 10 seconds, every worker busy for 30
   * seconds, a wait of over 10 seconds, a run of over 60 seconds, rejections and failures.
   */
  public static Alarms defaults() {
    return none()
        .onQueueAbove(0.8, Duration.ofSeconds(10))
        .onAllBusy(Duration.ofSeconds(30))
        .onWaitAbove(Duration.ofSeconds(10))
        .onRunAbove(Duration.ofSeconds(60))
        .onRejections()
        .onFailures();
  }

  /**
   * {@return a copy that reports a queue which stays nearly full} A queue with no bound is measured
   * against 10,000 tasks, or 100,000 pending timers.
   *
   * @param share of its bound: at least 0, and below 1
   * @param time how long it must stay above that
   */
  public Alarms onQueueAbove(double share, Duration time) {
    if (!(share >= 0 && share < 1)) {
      throw new IllegalArgumentException("share must be at least 0 and below 1, but is " + share);
    }
    return new Alarms(
        with(Alarm.Kind.QUEUE_FILLING, time).thresholds, share, repeatInterval, listener);
  }

  /**
   * {@return a copy that reports when no worker is free}
   *
   * <p>It is raised only if a new task would get no new thread either. It says so if the workers
   * may be waiting for tasks that are queued behind them.
   *
   * @param time how long that must last
   */
  public Alarms onAllBusy(Duration time) {
    return with(Alarm.Kind.ALL_BUSY, time);
  }

  /**
   * {@return a copy that reports a task which waits too long, or a timer which is that late} This
   * turns timing on.
   *
   * @param time the longest wait that is normal
   */
  public Alarms onWaitAbove(Duration time) {
    return with(Alarm.Kind.LONG_WAIT, time);
  }

  /**
   * {@return a copy that reports a task which runs too long, while it does, with its stack} This
   * turns timing on.
   *
   * @param time the longest run that is normal
   */
  public Alarms onRunAbove(Duration time) {
    return with(Alarm.Kind.LONG_RUN, time);
  }

  /** {@return a copy that reports {@linkplain PoolStats#rejected rejections}} */
  public Alarms onRejections() {
    return with(Alarm.Kind.REJECTIONS, Duration.ZERO);
  }

  /**
   * {@return a copy that reports {@linkplain PoolStats#failed failures}, with the latest of them}
   */
  public Alarms onFailures() {
    return with(Alarm.Kind.FAILURES, Duration.ZERO);
  }

  /**
   * {@return a copy with another repeat interval}
   *
   * @param time the least time between two raisings of one kind, above 0
   */
  public Alarms repeatEvery(Duration time) {
    if (time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException("The repeat interval must be above 0, but is " + time);
    }
    return new Alarms(thresholds, queueShare, time, listener);
  }

  /**
   * {@return a copy with another listener}
   *
   * @param other takes the place of the one before
   */
  public Alarms reportTo(AlarmListener other) {
    return new Alarms(thresholds, queueShare, repeatInterval, requireNonNull(other, "listener"));
  }

  /**
   * {@return the threshold of a kind of alarm, if that kind is on} It is zero for rejections and
   * failures, which have no threshold.
   *
   * @param kind any
   */
  public Optional<Duration> threshold(Alarm.Kind kind) {
    return Optional.ofNullable(thresholds.get(kind));
  }

  /** {@return the share of the queue's capacity above which the queue counts as nearly full} */
  public double queueShare() {
    return queueShare;
  }

  /**
   * {@return the mark of {@link #onQueueAbove}, such as "80%" or "8000 tasks", if a queue is above
   * it}
   *
   * @param depth what it holds
   * @param capacity its bound, or {@link Integer#MAX_VALUE} for none
   * @param timers whether it is a scheduler's
   */
  public Optional<String> queueMarkPassed(long depth, long capacity, boolean timers) {
    boolean bounded = capacity < Integer.MAX_VALUE;
    double mark = queueShare * (bounded ? capacity : timers ? UNBOUNDED_TIMERS : UNBOUNDED_TASKS);
    // Under direct hand-off, whatever is queued is on its way to an idle worker.
    if (capacity <= 0 || depth <= mark) {
      return Optional.empty();
    }
    return Optional.of(
        bounded
            ? Math.round(100 * queueShare) + "%"
            : Math.round(mark) + (timers ? " timers" : " tasks"));
  }

  /** {@return the least time between two raisings of one kind} */
  public Duration repeatInterval() {
    return repeatInterval;
  }

  /** {@return the listener} */
  public AlarmListener listener() {
    return listener;
  }

  private Alarms with(Alarm.Kind kind, Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException(
          "The time for " + kind + " must not be negative, but is " + time);
    }
    Map<Alarm.Kind, Duration> changed = new HashMap<>(thresholds);
    changed.put(kind, time);
    return new Alarms(changed, queueShare, repeatInterval, listener);
  }
}
