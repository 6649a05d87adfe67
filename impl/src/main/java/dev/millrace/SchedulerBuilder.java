package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.PoolConfig;
import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.timer.Rhythm;
import dev.millrace.timer.TimerQueue;
import java.util.function.Function;

/**
 * Builds a {@link MillraceScheduler}. It needs a number of threads and a bound on pending timers.
 *
 * <pre>{@code
 * MillraceScheduler scheduler = MillraceScheduler.builder("timeouts")
 *     .threads(2)
 *     .queueCapacity(100_000)
 *     .build();
 * }</pre>
 *
 * <p>A cancelled timer gives up its place at once, unless {@link
 * MillraceScheduler#setRemoveOnCancelPolicy} says otherwise.
 *
 * <p>A decorator is called once for each timer, and what it returns runs each time that the timer
 * fires. Policies that would run a rejected timer, or hand it over, throw unless it is due and runs
 * only once.
 *
 * <p>With a {@link #slack}, timers that are due close together share one wake-up. A fixed-rate task
 * whose period is shorter than the slack then runs in bursts. There is no slack for a task that it
 * would slow down, such as one with a fixed delay, nor for a one-shot timer that a caller has
 * waited for in {@code get}, nor while the queue is at least half full, nor after a shutdown.
 */
public final class SchedulerBuilder extends BaseBuilder<SchedulerBuilder> {
  private int threads;
  private int capacity;
  private Rhythm fixedRate = Rhythm.FIXED_RATE;

  private PeriodicFailureHandler onPeriodicFailure;

  SchedulerBuilder(String name) {
    super(name);
    onPeriodicFailure =
        (task, failure) -> {
          System.getLogger("dev.millrace")
              .log(
                  System.Logger.Level.ERROR,
                  "A periodic task of scheduler \""
                      + name
                      + "\" threw, and will not run again: "
                      + task.getClass().getName(),
                  failure);
          return false;
        };
  }

  /**
   * Sets the number of threads.
   *
   * @param count at least 1
   * @return this builder
   */
  public SchedulerBuilder threads(int count) {
    threads = atLeastOne("threads", count);
    return this;
  }

  /**
   * Bounds the pending timers. A periodic task is not pending while it runs, and always gets back
   * in, so the bound can be passed by at most the number of threads.
   *
   * @param timers at least 1
   * @return this builder
   */
  public SchedulerBuilder queueCapacity(int timers) {
    capacity = atLeastOne("queueCapacity", timers);
    return this;
  }

  /**
   * Sets what happens when a periodic task throws. By default the failure is logged, to the {@link
   * System.Logger} named {@code dev.millrace}, and the task ends.
   *
   * @param handler may keep the task running
   * @return this builder
   */
  public SchedulerBuilder onPeriodicFailure(PeriodicFailureHandler handler) {
    onPeriodicFailure = requireNonNull(handler, "handler");
    return this;
  }

  /**
   * Makes fixed-rate tasks skip the runs that they have missed. After a pause, or a run that was
   * too long, such a task runs once, and then at its usual times again. By default it makes up for
   * every missed run, one straight after another, as in the JDK.
   *
   * <p>Do not use it for a task whose every run stands for one period, such as one that counts
   * time.
   *
   * @return this builder
   */
  public SchedulerBuilder skipMissedRuns() {
    fixedRate = Rhythm.SKIPPING_MISSED_RUNS;
    return this;
  }

  /**
   * Builds a running scheduler.
   *
   * @return the scheduler
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   * @throws IllegalArgumentException for the JDK's {@code CallerRunsPolicy} and {@code
   *     DiscardOldestPolicy}, which would run a timer early
   */
  public MillraceScheduler build() {
    return build(MillraceScheduler::new);
  }

  /**
   * Builds a running scheduler of a subclass, and starts its threads if {@link #prestart} asks for
   * that.
   *
   * @param constructor passes this builder to the protected constructor
   * @param <P> the subclass
   * @return the scheduler
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  public <P extends MillraceScheduler> P build(Function<? super SchedulerBuilder, P> constructor) {
    return prestarted(constructor.apply(this));
  }

  PoolConfig config() {
    requireBounds(threads > 0 ? "" : "threads(n)", capacity > 0 ? "" : "queueCapacity(n)");
    return config(threads, Integer.MAX_VALUE);
  }

  TimerQueue newQueue() {
    return new TimerQueue(capacity, slackNanos, parking);
  }

  PeriodicFailureHandler periodicFailureHandler() {
    return onPeriodicFailure;
  }

  Rhythm fixedRate() {
    return fixedRate;
  }
}
