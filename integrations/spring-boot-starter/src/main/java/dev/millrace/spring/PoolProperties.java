package dev.millrace.spring;

import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties of one pool.
 *
 * @param coreThreads The threads to keep when idle.
 * @param maxThreads The most threads.
 * @param growth Whether the pool grows before it queues.
 * @param queueing The order in which waiting tasks start.
 * @param autoSize Whether the pool finds its own size, between core-threads and max-threads.
 * @param shedLoad The longest wait in a burst. Under a lasting overload the queue is kept short.
 * @param rejectIfWaitExceeds The longest predicted wait with which a task is accepted.
 * @param expireAfter The longest wait after which a task is still run.
 * @param interruptAfter The longest run before a task is interrupted.
 * @param queueCapacity The most tasks that may wait. To have Boot's executor grow when its queue is
 *     full, set max-threads too.
 * @param queueWeight The most that the waiting tasks may weigh. It needs a weigher.
 * @param weigher The name of a ToLongFunction bean that weighs each task.
 * @param runningPerKey The most tasks of one key that run at once. It needs queued-per-key.
 * @param queuedPerKey The most tasks of one key that wait. It needs running-per-key.
 * @param keepAlive How long an idle thread waits for a task before it ends.
 * @param coreTimeOut Whether core threads end too when they are idle.
 * @param prestart Whether to start the core threads at once.
 * @param daemon Whether the threads are daemons.
 * @param spinning Whether threads may spin briefly before they park.
 * @param slack How much later a task may start, so that one wake-up serves many.
 * @param virtualThreads Whether each task gets a new virtual thread, which needs Java 21.
 * @param rejection What happens to a task that cannot be accepted.
 * @param rejectionWait How long a submitter waits for room, under the rejection "wait".
 * @param timing Whether to time each task, for percentiles, ages, their alarms and deadlines. The
 *     figures by label need it too, and so does a bound in time that is turned on while the pool
 *     runs.
 * @param logFailures Whether to log each task that throws. Only a named pool does by default. The
 *     log is dev.millrace.tasks, and the task's context is still in place.
 * @param jmx Whether to register an MXBean.
 * @param alarms Its alarms, where they differ from those of millrace.alarms.
 */
public record PoolProperties(
    @Nullable Integer coreThreads,
    @Nullable Integer maxThreads,
    @Nullable Growth growth,
    @Nullable Queueing queueing,
    @DefaultValue("false") boolean autoSize,
    @Nullable Duration shedLoad,
    @Nullable Duration rejectIfWaitExceeds,
    @Nullable Duration expireAfter,
    @Nullable Duration interruptAfter,
    @Nullable Integer queueCapacity,
    @Nullable Long queueWeight,
    @Nullable String weigher,
    @Nullable Integer runningPerKey,
    @Nullable Integer queuedPerKey,
    @Nullable Duration keepAlive,
    @Nullable Boolean coreTimeOut,
    @Nullable Boolean prestart,
    @Nullable Boolean daemon,
    @Nullable Boolean spinning,
    @Nullable Duration slack,
    @Nullable Boolean virtualThreads,
    @Nullable Rejection rejection,
    @Nullable Duration rejectionWait,
    @DefaultValue("true") boolean timing,
    @Nullable Boolean logFailures,
    @DefaultValue("false") boolean jmx,
    @NestedConfigurationProperty @DefaultValue AlarmProperties alarms)
    implements CommonProperties {
  boolean hasThreadPerTask() {
    return Boolean.TRUE.equals(virtualThreads);
  }
}
