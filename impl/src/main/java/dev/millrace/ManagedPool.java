package dev.millrace;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.LabelStats;
import dev.millrace.monitor.MonitoredPool;
import dev.millrace.monitor.RunningTask;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a {@link MillraceExecutor} and a {@link MillraceScheduler} have in common, for code that
 * watches, resizes or stops both.
 *
 * <pre>{@code
 * for (ManagedPool pool : List.of(scheduler, orders)) {
 *   System.out.println(pool.name() + ": " + pool.shutdownGracefully(Duration.ofSeconds(10)));
 * }
 * }</pre>
 *
 * <p>Millrace implements this, and may add methods.
 */
public interface ManagedPool extends MonitoredPool {
  /**
   * {@return the name that the builder was given, or an empty string for a pool from a constructor}
   */
  String name();

  /** {@return the present limits} */
  PoolLimits limits();

  /**
   * {@return the limits that {@link #resize(PoolLimits)} can change on this pool} They depend on
   * how it was built, and stay the same for its life. It may still refuse a particular value, such
   * as a capacity of 0, or a second thread in a single-thread pool.
   */
  Set<Limit> changeableLimits();

  /**
   * Replaces all the limits in one step. No accepted task is lost. To change only some limits, use
   * {@link #resize(UnaryOperator)}, which cannot undo another thread's change.
   *
   * <p>Each change of limits is logged at {@code INFO}, to the {@link System.Logger} named {@code
   * dev.millrace}. On a pool from a constructor, the JDK's setters log at {@code DEBUG}. The moves
   * of {@code autoSize} are not changes of limits.
   *
   * @param limits the new limits
   * @throws IllegalArgumentException with nothing changed, if this pool cannot have those limits
   */
  void resize(PoolLimits limits);

  /**
   * Changes the limits atomically, so that a change made at the same time by another {@code resize}
   * or by one of the pool's setters is never lost.
   *
   * <pre>{@code
   * pool.resize(limits -> limits.withQueueCapacity(5_000));
   * }</pre>
   *
   * <p>The function runs with no lock held. If the limits change before its result is applied, it
   * is called again with the new limits, so it should have no side effects and must not itself
   * change the limits. If it throws, nothing changes.
   *
   * <p>Its result is applied through {@link #resize(PoolLimits)}, so a subclass that overrides that
   * method sees these changes too. There, {@code super.resize} throws when the result is out of
   * date; this method catches that exception and tries again. So an override must call {@code
   * super.resize} once, on the same thread, and must call no setter.
   *
   * @param change returns the new limits, given the present ones
   * @return the function's last result, which was passed to {@link #resize(PoolLimits)}
   * @throws IllegalArgumentException with nothing changed, if this pool cannot have those limits
   */
  PoolLimits resize(UnaryOperator<PoolLimits> change);

  /**
   * Stops accepting tasks, and waits for the accepted ones. When the time is up, it interrupts the
   * running tasks and cancels the futures of those that never started.
   *
   * @param timeout how long tasks may take to finish by themselves
   * @return what was left, and whether the pool ended
   * @throws IllegalArgumentException if the time is negative
   */
  ShutdownResult shutdownGracefully(Duration timeout);

  /** {@return the tasks that are running now, the oldest first if the pool is timed} */
  List<RunningTask> running();

  /**
   * {@return the figures of each label, the longest total run time first} It is empty unless the
   * pool was built with {@link BaseBuilder#statsByLabel}. Labels beyond the first {@value
   * dev.millrace.monitor.LabelTable#MOST_LABELS} share one row.
   */
  List<LabelStats> labels();

  /**
   * Counts the failure of one of its tasks that the pool cannot see, since a framework catches and
   * handles it. It shows in the statistics and the alarm, and does not go to {@code onFailure}.
   *
   * @param label the task's
   * @param failure what was caught
   */
  void countFailure(String label, Throwable failure);

  /**
   * {@return whether it starts threads beyond its core size only once its queue is full} Until
   * then, a higher maximum changes nothing.
   */
  boolean queuesFirst();

  /**
   * {@return what the pool's trouble is, if it has any} This watches it for 0.3 seconds, and then
   * takes its workers' stacks, which pauses the JVM as a thread dump does. An interrupt cuts the
   * watching short, and stays set.
   *
   * <p>It takes no lock that workers need, unless the pool was given a queue of another kind, which
   * it copies with {@code toArray}.
   *
   * <p>It reads the first million queued tasks, counts the labels of about 20,000 of them, and
   * keeps 128 frames of a stack. It takes the innermost frame outside the JDK, Millrace and some
   * well-known libraries for your code, so another library may pass for yours. Without timing, a
   * task that outlasts the watching looks slow even if that is usual. On virtual threads the JVM
   * gives no CPU time and no lock's owner, so a deadlock shows as a contended lock or a slow
   * dependency.
   */
  Diagnosis diagnose();
}
