package dev.millrace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Phase;
import dev.millrace.engine.PoolHooks;
import dev.millrace.engine.QueueConfig;
import dev.millrace.engine.WorkQueue;
import dev.millrace.monitor.MonitoredPool;
import dev.millrace.monitor.PoolStats;
import dev.millrace.observe.PoolObserver;
import dev.millrace.policy.PoolLimits;
import dev.millrace.task.FutureContext;
import dev.millrace.task.FutureLinks;
import dev.millrace.timer.PeriodicTask;
import dev.millrace.timer.ScheduledTask;
import dev.millrace.timer.TimerEntry;
import dev.millrace.timer.TimerQueueView;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ScheduledThreadPoolExecutor} on Millrace's engine. It keeps that class's contract: a
 * timer is never early, equal deadlines fire in the order in which they were scheduled, the wall
 * clock does not matter, and a task that throws ends only itself.
 *
 * <pre>{@code
 * ScheduledExecutorService scheduler = new MillraceScheduler(2);
 * }</pre>
 *
 * <p>Cancelling a timer takes constant time on average, however many are pending. Delays are cut to
 * about 146 years. {@link #builder} adds a bound on pending timers, and a handler for periodic
 * tasks that throw. The warning on Java agents in {@link MillraceExecutor} applies here too.
 */
@SuppressWarnings("exports") // A transitive JSpecify would be a dependency for every modular user.
public class MillraceScheduler extends ScheduledThreadPoolExecutor implements MonitoredPool {
  // execute and submit stay inherited: they call schedule. For close(), see MillraceExecutor.

  private final @Nullable String name;
  private final Engine engine;
  private final PoolObserver observer;
  private final TimerPolicies owner;
  private final TimerTaskAdapter adapter;
  private final BlockingQueue<Runnable> queue;

  /** The entry whose task a handler has been given, on this thread. A cancel finds no other. */
  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another scheduler.
  private final ThreadLocal<@Nullable TimerEntry> rejected = new ThreadLocal<>();

  private volatile ThreadFactory threadFactory;
  private volatile RejectedExecutionHandler handler;

  /**
   * Creates a scheduler with the default thread factory, which throws when it rejects a task.
   *
   * @param corePoolSize the threads to run; with 0, there is one while timers are pending
   * @throws IllegalArgumentException if it is negative
   */
  public MillraceScheduler(int corePoolSize) {
    this(corePoolSize, Executors.defaultThreadFactory(), new AbortPolicy());
  }

  /**
   * Creates a scheduler that throws when it rejects a task.
   *
   * @param corePoolSize the threads to run; with 0, there is one while timers are pending
   * @param threadFactory makes the threads
   * @throws IllegalArgumentException if the size is negative
   */
  public MillraceScheduler(int corePoolSize, ThreadFactory threadFactory) {
    this(corePoolSize, threadFactory, new AbortPolicy());
  }

  /**
   * Creates a scheduler with the default thread factory.
   *
   * @param corePoolSize the threads to run; with 0, there is one while timers are pending
   * @param handler is given the tasks that come after a shutdown
   * @throws IllegalArgumentException if the size is negative
   */
  public MillraceScheduler(int corePoolSize, RejectedExecutionHandler handler) {
    this(corePoolSize, Executors.defaultThreadFactory(), handler);
  }

  /**
   * Creates a scheduler.
   *
   * @param corePoolSize the threads to run; with 0, there is one while timers are pending
   * @param threadFactory makes the threads
   * @param handler is given the tasks that come after a shutdown
   * @throws IllegalArgumentException if the size is negative
   */
  @SuppressWarnings("this-escape") // Only monitoring, if asked for, could call it this early.
  public MillraceScheduler(
      int corePoolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
    this(SchedulerConfig.dropIn(corePoolSize, threadFactory, handler));
  }

  /**
   * Creates a scheduler as a builder describes it, for a subclass. It starts no thread even if the
   * builder asks for that, since the subclass is not ready yet: call {@link
   * #prestartAllCoreThreads}.
   *
   * @param builder from {@link #builder}
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  @SuppressWarnings("this-escape") // Only monitoring, if asked for, could call it this early.
  protected MillraceScheduler(SchedulerBuilder builder) {
    this(builder.config());
  }

  private MillraceScheduler(SchedulerConfig config) {
    super(0);
    this.name = config.name();
    this.threadFactory = config.threadFactory();
    this.handler = requireSuitable(config.handler(), name);
    this.engine =
        new Engine(
            config.limits(),
            QueueConfig.queueOnly(WorkQueue.of(config.timers())),
            new Hooks(),
            /* purges= */ name != null);
    this.observer = new PoolObserver(name, config.monitoring(), engine, this::limits);
    this.owner =
        new TimerPolicies(config.timers(), engine, observer.failures(), config.removeOnCancel());
    this.adapter =
        new TimerTaskAdapter(
            config, owner, new FutureContext(observer.failures(), engine.cancellations()));
    this.queue = new TimerQueueView(config.timers());
    observer.start(this::resize);
  }

  /**
   * Begins a scheduler that has a name, a bound, and any of the features that the JDK's lacks.
   *
   * @param name names its threads, and the scheduler in messages
   * @return a new builder
   * @throws IllegalArgumentException if the name is blank
   */
  public static SchedulerBuilder builder(String name) {
    return new SchedulerBuilder(name);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
    ScheduledTask<@Nullable Void> task =
        adapter.once(requireNonNull(command, "command"), unit.toNanos(delay));
    return admit(task, decorateTask(command, task));
  }

  @Override
  public <V extends @Nullable Object> ScheduledFuture<V> schedule(
      Callable<V> callable, long delay, TimeUnit unit) {
    ScheduledTask<V> task = adapter.once(requireNonNull(callable, "callable"), unit.toNanos(delay));
    return admit(task, decorateTask(callable, task));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable command, long initialDelay, long period, TimeUnit unit) {
    return repeat(command, unit.toNanos(initialDelay), unit.toNanos(period), true);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable command, long initialDelay, long delay, TimeUnit unit) {
    return repeat(command, unit.toNanos(initialDelay), unit.toNanos(delay), false);
  }

  private ScheduledFuture<?> repeat(Runnable command, long delay, long period, boolean fixedRate) {
    requireNonNull(command, "command");
    if (period <= 0) {
      throw new IllegalArgumentException("The time between runs must be above 0");
    }
    PeriodicTask task = adapter.periodic(command, delay, period, fixedRate);
    return admit(task, decorateTask(command, task));
  }

  private <V extends @Nullable Object> ScheduledFuture<V> admit(
      ScheduledTask<V> task, RunnableScheduledFuture<V> shown) {
    TimerEntry entry = task.entryAs(requireNonNull(shown, "decorateTask returned null"));
    if (!engine.admit(entry)) {
      reject(entry, shown);
    }
    return shown;
  }

  private void reject(TimerEntry entry, Runnable shown) {
    RejectedExecutionHandler chosen = handler;
    TimerEntry outer = rejected.get();
    rejected.set(entry);
    try {
      Facades.reject(chosen, observer, () -> chosen.rejectedExecution(shown, this));
    } finally {
      rejected.set(outer);
    }
  }

  RejectionContext rejectionContextOf(Runnable task) {
    TimerEntry entry = rejected.get();
    return new TimerRejectionContext(
        task,
        this,
        engine,
        entry != null && entry.awaits(task) ? entry : owner.queue().entryFor(task));
  }

  @Override
  protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return adapter.newFuture(task);
  }

  @Override
  protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return adapter.newFuture(Executors.callable(task, result));
  }

  /**
   * {@return the present limits} A scheduler never grows, so its maximum is its core size, or 1.
   */
  public PoolLimits limits() {
    PoolLimits limits = engine.resizer().limits();
    return limits.withThreads(limits.coreThreads(), Math.max(1, limits.coreThreads()));
  }

  /**
   * Changes all the limits in one call, in any direction. No timer is lost. What {@link
   * #setMaximumPoolSize} has set stays, unless the new core size is above it.
   *
   * @param limits the new limits
   * @throws IllegalArgumentException with nothing changed, if the maximum is not the core size (or
   *     1, for none), the capacity is 0, the keep-alive time would be 0 while core threads time
   *     out, or a scheduler from a constructor would get a bound
   */
  public void resize(PoolLimits limits) {
    if (limits.maxThreads() != Math.max(1, limits.coreThreads())) {
      throw new IllegalArgumentException(
          "A scheduler never grows, so maxThreads must equal coreThreads, but they are "
              + limits.maxThreads()
              + " and "
              + limits.coreThreads());
    }
    // It may have one of the handlers that requireSuitable keeps from a bounded scheduler.
    if (name == null && limits.queueCapacity() != Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "A scheduler from a constructor is unbounded, as the JDK's is: for a queueCapacity, use the builder");
    }
    engine.resizer().resize(limits, oldMax -> Math.max(oldMax, limits.coreThreads()));
  }

  /**
   * Does what {@link MillraceExecutor#shutdownGracefully} does. The policies decide which timers it
   * waits for: by default, all that run only once. Those that are not due within the time are
   * cancelled at once, and reported as unstarted.
   *
   * @param timeout how long timers may take to fire and finish by themselves
   * @return what was left, and whether the scheduler ended
   * @throws IllegalArgumentException if the time is negative
   */
  public ShutdownResult shutdownGracefully(Duration timeout) {
    return new GracefulShutdown(this, engine, FutureLinks::cancelVisible, owner::takeDueAfter)
        .run(timeout);
  }

  @Override
  public boolean getRemoveOnCancelPolicy() {
    return owner.removeOnCancel;
  }

  @Override
  public void setRemoveOnCancelPolicy(boolean value) {
    owner.removeOnCancel = value;
  }

  @Override
  public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
    return owner.keepsDelayed;
  }

  @Override
  public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
    owner.keepsDelayed = value;
    if (!value) {
      cancelDisallowed();
    }
  }

  @Override
  public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
    return owner.keepsPeriodic;
  }

  @Override
  public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
    owner.keepsPeriodic = value;
    if (!value) {
      cancelDisallowed();
    }
  }

  /**
   * As in the JDK, this asks the getters, which a subclass may override; a timer that fires does
   * not.
   */
  private void cancelDisallowed() {
    if (engine.phase() == Phase.SHUTDOWN) {
      owner.cancelDisallowed(
          getExecuteExistingDelayedTasksAfterShutdownPolicy(),
          getContinueExistingPeriodicTasksAfterShutdownPolicy());
    }
  }

  @Override
  public PoolStats stats() {
    return observer.stats();
  }

  @Override
  public BlockingQueue<Runnable> getQueue() {
    return queue;
  }

  @Override
  public boolean remove(Runnable task) {
    boolean removed = queue.remove(task);
    engine.tasksRemoved();
    return removed;
  }

  @Override
  public void purge() {
    Facades.purge(queue, engine);
  }

  @Override
  public void shutdown() {
    engine.shutdown();
    cancelDisallowed();
  }

  @Override
  public List<Runnable> shutdownNow() {
    return engine.shutdownNow();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return engine.awaitTermination(unit.toNanos(timeout));
  }

  @Override
  public boolean isShutdown() {
    return engine.phase() != Phase.RUNNING;
  }

  @Override
  public boolean isTerminating() {
    Phase phase = engine.phase();
    return phase != Phase.RUNNING && phase != Phase.TERMINATED;
  }

  @Override
  public boolean isTerminated() {
    return engine.phase() == Phase.TERMINATED;
  }

  @Override
  public boolean prestartCoreThread() {
    return engine.prestartCoreThread();
  }

  @Override
  public int prestartAllCoreThreads() {
    int started = 0;
    while (engine.prestartCoreThread()) {
      started++;
    }
    return started;
  }

  @Override
  public int getCorePoolSize() {
    return engine.limits().core();
  }

  @Override
  public void setCorePoolSize(int corePoolSize) {
    engine.changeLimits(limits -> limits.withCore(corePoolSize));
  }

  @Override
  public int getMaximumPoolSize() {
    return engine.limits().max();
  }

  @Override
  public void setMaximumPoolSize(int maximumPoolSize) {
    engine.changeLimits(limits -> limits.withMax(maximumPoolSize));
  }

  @Override
  public long getKeepAliveTime(TimeUnit unit) {
    return unit.convert(engine.limits().keepAliveNanos(), NANOSECONDS);
  }

  @Override
  public void setKeepAliveTime(long time, TimeUnit unit) {
    long nanos = requireNonNull(unit, "unit").toNanos(time);
    engine.changeLimits(limits -> limits.withKeepAliveNanos(nanos));
  }

  @Override
  public boolean allowsCoreThreadTimeOut() {
    return engine.limits().coreTimesOut();
  }

  @Override
  public void allowCoreThreadTimeOut(boolean value) {
    engine.changeLimits(limits -> limits.withCoreTimesOut(value));
  }

  @Override
  public ThreadFactory getThreadFactory() {
    return threadFactory;
  }

  @Override
  public void setThreadFactory(ThreadFactory threadFactory) {
    this.threadFactory = requireNonNull(threadFactory, "threadFactory");
  }

  @Override
  public RejectedExecutionHandler getRejectedExecutionHandler() {
    return handler;
  }

  @Override
  public int getPoolSize() {
    return engine.workers().size();
  }

  @Override
  public int getLargestPoolSize() {
    return engine.workers().largestSize();
  }

  @Override
  public int getActiveCount() {
    return engine.workers().active();
  }

  @Override
  public long getTaskCount() {
    return engine.workers().started() + queue.size();
  }

  @Override
  public long getCompletedTaskCount() {
    return engine.workers().completed();
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalArgumentException on a scheduler from the builder, for the JDK's {@code
   *     CallerRunsPolicy} and {@code DiscardOldestPolicy}, which would run a timer early
   */
  @Override
  public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
    adapter.handlerIs(requireSuitable(requireNonNull(handler, "handler"), name));
    this.handler = handler;
  }

  /** Those two do no harm where tasks are rejected only after a shutdown. */
  private static RejectedExecutionHandler requireSuitable(
      RejectedExecutionHandler handler, @Nullable String name) {
    if (name != null
        && (handler instanceof CallerRunsPolicy || handler instanceof DiscardOldestPolicy)) {
      throw new IllegalArgumentException(
          handler.getClass().getSimpleName()
              + " would run a timer early: use one of the Rejections");
    }
    return handler;
  }

  /** Describes the scheduler in the JDK's format. One from a builder adds its name and limits. */
  @Override
  public String toString() {
    return Facades.describe(this, name, engine, this::limits);
  }

  /** Lets the engine reach the methods that subclasses override. */
  private final class Hooks implements PoolHooks {
    @Override
    public @Nullable Thread newThread(Runnable worker) {
      return getThreadFactory().newThread(worker);
    }

    @Override
    public void beforeExecute(Thread thread, Runnable task) {
      MillraceScheduler.this.beforeExecute(thread, task);
    }

    @Override
    public void run(Runnable entry) {
      observer.run(entry);
    }

    @Override
    public void afterExecute(Runnable task, @Nullable Throwable failure) {
      if (failure != null) {
        observer.failures().accept(failure);
      }
      MillraceScheduler.this.afterExecute(task, failure);
    }

    @Override
    public boolean isCancelled(Runnable task) {
      return TimerTaskAdapter.isCancelled(task);
    }

    @Override
    public void purged(Runnable task) {
      Shutdowns.cancelOrReport(task, FutureLinks::cancelVisible);
    }

    @Override
    public void terminated() {
      try {
        MillraceScheduler.this.terminated();
      } finally {
        observer.stop();
      }
    }
  }
}
