package dev.millrace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Parking;
import dev.millrace.engine.Engine;
import dev.millrace.engine.GracefulShutdown;
import dev.millrace.engine.PoolConfig;
import dev.millrace.engine.admission.QueueConfig;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.rejection.Rejection;
import dev.millrace.engine.rejection.RejectionDispatcher;
import dev.millrace.engine.worker.Phase;
import dev.millrace.engine.worker.PoolHooks;
import dev.millrace.engine.worker.TaskRunner;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.LabelStats;
import dev.millrace.monitor.PoolStats;
import dev.millrace.monitor.RunningTask;
import dev.millrace.observe.Monitoring;
import dev.millrace.observe.PoolObserver;
import dev.millrace.observe.PoolSteering;
import dev.millrace.observe.TaskRecorder;
import dev.millrace.observe.Ticker;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.policy.PoolLimits;
import dev.millrace.task.Agents;
import dev.millrace.task.FutureContext;
import dev.millrace.task.FutureLinks;
import dev.millrace.time.CoarseClock;
import dev.millrace.timer.PeriodicTask;
import dev.millrace.timer.Rhythm;
import dev.millrace.timer.ScheduledTask;
import dev.millrace.timer.TimerEntry;
import dev.millrace.timer.TimerJobs;
import dev.millrace.timer.TimerPolicies;
import dev.millrace.timer.TimerQueue;
import dev.millrace.timer.TimerQueueView;
import dev.millrace.timer.TimerTaskAdapter;
import dev.millrace.timer.TimerWorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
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
 * tasks that throw. Under a Java agent, timers get the context that the JDK's scheduler would give
 * them.
 *
 * <p>As in the JDK, a scheduler from a constructor has no bound, and silently ends a periodic task
 * that throws. It differs from the JDK's scheduler where {@link MillraceExecutor} differs from the
 * JDK's pool, and in these cases:
 *
 * <ul>
 *   <li>A one-shot task that is run after {@code shutdownNow} does not cancel itself. Otherwise one
 *       that a worker had just taken would be neither run nor returned.
 *   <li>A timer that is cancelled after {@code shutdown} is always removed.
 *   <li>Remove-on-cancel also removes a timer from {@code decorateTask}.
 *   <li>If core threads time out, one stays for each pending timer, up to the core size, so that a
 *       due timer does not wait behind a blocked worker. However short the keep-alive time is, it
 *       waits 100 ms at a time, and does not spin.
 *   <li>A timer's future is no {@code FutureTask}, which keeps a pending timer small.
 * </ul>
 */
@SuppressWarnings("exports") // A transitive JSpecify would be a dependency for every modular user.
public class MillraceScheduler extends ScheduledThreadPoolExecutor implements ManagedPool {
  // For close(), see MillraceExecutor.

  /** The keep-alive time of a scheduler from a constructor, which is that of the JDK's. */
  private static final long KEEP_ALIVE_NANOS = MILLISECONDS.toNanos(10);

  private final boolean mayHaveBound;

  private final Rhythm fixedRate;
  private final TimerTaskAdapter adapter;
  private final TimerJobs jobs;
  private final Engine engine;
  private final TimerPolicies policies;
  private final RejectionDispatcher rejections;
  private final PoolObserver observer;
  private final BlockingQueue<Runnable> queue;
  private volatile ThreadFactory threadFactory;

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
    this(
        PoolConfig.unnamed(
            new ThreadLimits(corePoolSize, Integer.MAX_VALUE, KEEP_ALIVE_NANOS, false),
            threadFactory,
            handler),
        Monitoring.OFF,
        new TimerQueue(Integer.MAX_VALUE, Parking.SYSTEM),
        (task, failure) -> false,
        Rhythm.FIXED_RATE,
        /* mayHaveBound= */ false);
  }

  /**
   * Creates a scheduler as a builder describes it, for a subclass. It starts no thread even if the
   * builder asks for that, since the subclass is not ready yet: {@link
   * SchedulerBuilder#build(java.util.function.Function)} does.
   *
   * @param builder from {@link #builder}
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  @SuppressWarnings("this-escape") // Only monitoring, if asked for, could call it this early.
  protected MillraceScheduler(SchedulerBuilder builder) {
    this(
        builder.config(),
        builder.monitoring(),
        builder.newQueue(),
        builder.periodicFailureHandler(),
        builder.fixedRate(),
        /* mayHaveBound= */ true);
  }

  private MillraceScheduler(
      PoolConfig config,
      Monitoring monitoring,
      TimerQueue timers,
      PeriodicFailureHandler onPeriodicFailure,
      Rhythm fixedRate,
      boolean mayHaveBound) {
    super(0, config.threadFactory());
    this.fixedRate = fixedRate;
    this.mayHaveBound = mayHaveBound;
    jobs = new TimerJobs(this::repeats);

    requireSuitable(config.handler(), mayHaveBound);
    Ticker ticker = new Ticker(config.name());
    TaskRecorder recorder = new TaskRecorder(config.name(), monitoring, ticker.pauses());
    TaskRunner runner =
        new TaskRunner(
            new Hooks(),
            getClass() != MillraceScheduler.class,
            recorder,
            jobs,
            config.answersCallers(),
            monitoring.isTimed() ? CoarseClock.stopped() : null,
            /* limiter= */ null);
    QueueConfig queueConfig = QueueConfig.queueOnly(new TimerWorkQueue(timers));
    threadFactory = super.getThreadFactory(); // An agent may have wrapped it.
    engine = new Engine(config.limits(), queueConfig, runner, config.purges());
    FutureContext context = engine.newFutureContext(config.spins());
    policies =
        new TimerPolicies(timers, engine, context, jobs, /* removeOnCancel= */ config.purges());
    adapter = new TimerTaskAdapter(context, config.taskOptions(), policies, onPeriodicFailure);
    rejections = new RejectionDispatcher(this, config, engine, recorder, adapter);
    queue = new TimerQueueView(timers);
    observer = new PoolObserver(config.name(), engine, recorder, this::limits, PoolSteering.NONE);
    observer.start(monitoring, this::resize, ticker);
  }

  /**
   * Returns a builder for a scheduler with a name, with a bound on pending timers, and with any of
   * the features that the JDK's scheduler lacks.
   *
   * @param name names its threads, and the scheduler in messages
   * @return a new builder
   * @throws IllegalArgumentException if the name is blank
   */
  public static SchedulerBuilder builder(String name) {
    return new SchedulerBuilder(name);
  }

  // The inherited execute and submit would work, but agents patch them, and may attach a context to
  // the task that only the cancel of the JDK's own future takes off again.

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void execute(Runnable command) {
    schedule(command, 0, NANOSECONDS);
    if (FutureLinks.isWrapper(command)) {
      engine.bound().queue().hurry(); // The caller of invokeAny waits where the pool cannot see it.
    }
  }

  @Override
  public Future<?> submit(Runnable task) {
    return schedule(task, 0, NANOSECONDS);
  }

  @Override
  public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
    return schedule(TimerTaskAdapter.callable(task, result), 0, NANOSECONDS);
  }

  @Override
  public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
    return schedule(task, 0, NANOSECONDS);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
    ScheduledTask<@Nullable Void> task =
        adapter.once(requireNonNull(command, "command"), unit.toNanos(delay));
    return admit(task, decorateTask(forSubclass(command, task), task));
  }

  @Override
  public <V extends @Nullable Object> ScheduledFuture<V> schedule(
      Callable<V> callable, long delay, TimeUnit unit) {
    ScheduledTask<V> task = adapter.once(requireNonNull(callable, "callable"), unit.toNanos(delay));
    return admit(task, decorateTask(showsAgents() ? Agents.asScheduled(callable) : callable, task));
  }

  /**
   * Schedules the next run of a task that repeats by scheduling itself, as a cron task does. Like
   * the next run of a periodic task, it is accepted even if the scheduler is full, so that overload
   * cannot end the task. Otherwise this works like {@link #schedule(Runnable, long, TimeUnit)}.
   *
   * @param command the task
   * @param delay the time until that run
   * @param unit the unit of {@code delay}
   * @return the future of that one run
   */
  protected ScheduledFuture<?> scheduleNextRun(Runnable command, long delay, TimeUnit unit) {
    ScheduledTask<@Nullable Void> task =
        adapter.once(requireNonNull(command, "command"), unit.toNanos(delay));
    RunnableScheduledFuture<?> shown =
        requireNonNull(
            decorateTask(forSubclass(command, task), task), "decorateTask returned null");
    return admitOrReject(task, task.entryPastBoundAs(shown), shown);
  }

  /**
   * Says whether a timer is one run of a task that repeats. No rejection policy evicts such a
   * timer, or runs it elsewhere. Override this if you use {@link #scheduleNextRun}.
   *
   * @param timer as {@code decorateTask} returned it
   * @return by default, whether it is periodic
   */
  protected boolean repeats(RunnableScheduledFuture<?> timer) {
    return timer.isPeriodic();
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable command, long initialDelay, long period, TimeUnit unit) {
    return repeat(command, unit.toNanos(initialDelay), unit.toNanos(period), fixedRate);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable command, long initialDelay, long delay, TimeUnit unit) {
    return repeat(command, unit.toNanos(initialDelay), unit.toNanos(delay), Rhythm.FIXED_DELAY);
  }

  private ScheduledFuture<?> repeat(Runnable command, long delay, long period, Rhythm rhythm) {
    requireNonNull(command, "command");
    if (period <= 0) {
      throw new IllegalArgumentException("The time between runs must be above 0");
    }
    PeriodicTask task = adapter.periodic(command, delay, period, rhythm);
    ScheduledFuture<?> shown = admit(task, decorateTask(forSubclass(command, task), task));
    task.keepRate();
    return shown;
  }

  private Runnable forSubclass(Runnable command, ScheduledTask<?> task) {
    return showsAgents() ? Agents.asScheduled(command, task.isPeriodic()) : command;
  }

  /** A subclass may run what {@code decorateTask} is given, so it gets what the JDK's would. */
  private boolean showsAgents() {
    return !mayHaveBound && getClass() != MillraceScheduler.class && Agents.areActive();
  }

  private <V extends @Nullable Object> ScheduledFuture<V> admit(
      ScheduledTask<V> task, RunnableScheduledFuture<V> shown) {
    return admitOrReject(
        task, task.entryAs(requireNonNull(shown, "decorateTask returned null")), shown);
  }

  private <V extends @Nullable Object> ScheduledFuture<V> admitOrReject(
      ScheduledTask<?> task, TimerEntry entry, RunnableScheduledFuture<V> shown) {
    jobs.decorated(task, shown);
    Answer answer = engine.admission().admit(entry);
    if (!answer.isAccepted()) {
      rejections.reject(entry, answer);
    }
    return shown;
  }

  Rejection rejectionOf(Runnable task) {
    return rejections.rejectionOf(task);
  }

  @Override
  protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return adapter.newFuture(task, task);
  }

  @Override
  protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return adapter.newFuture(Executors.callable(task, result), task);
  }

  /**
   * {@return the present limits} A scheduler never grows, so its maximum is its core size, or 1.
   */
  @Override
  public PoolLimits limits() {
    return withoutGrowth(engine.resizer().limits());
  }

  @Override
  public Set<Limit> changeableLimits() {
    Set<Limit> limits = engine.resizer().changeableLimits();
    if (!mayHaveBound) {
      limits.remove(Limit.QUEUE_CAPACITY);
    }
    return limits;
  }

  private static PoolLimits withoutGrowth(PoolLimits limits) {
    return limits.withThreads(limits.coreThreads(), Math.max(1, limits.coreThreads()));
  }

  /**
   * Replaces all the limits in one step. No timer is lost. A value given to {@link
   * #setMaximumPoolSize} stays, unless the new core size is above it.
   *
   * @param limits the new limits
   * @throws IllegalArgumentException with nothing changed, if the maximum is not the core size (or
   *     1, for none), the capacity is 0, the keep-alive time would be 0 while core threads time
   *     out, a bound in time is on, or a scheduler from a constructor would get a bound
   */
  @Override
  public void resize(PoolLimits limits) {
    if (limits.maxThreads() != Math.max(1, limits.coreThreads())) {
      throw new IllegalArgumentException(
          "A scheduler never grows, so maxThreads must equal coreThreads, but they are "
              + limits.maxThreads()
              + " and "
              + limits.coreThreads());
    }
    if (TimeBounds.of(limits).isAnyOn()) {
      throw new IllegalArgumentException(
          "A scheduler has no shedLoad, rejectIfWaitExceeds, expireAfter or interruptAfter");
    }
    // Such a scheduler may have a handler that is unsafe with a bound: see requireSuitable.
    if (!mayHaveBound && limits.queueCapacity() != Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "A scheduler from a constructor is unbounded, as the JDK's is: for a queueCapacity, use the builder");
    }
    engine.resizer().resize(limits, oldMax -> Math.max(oldMax, limits.coreThreads()));
  }

  /**
   * Works like {@link MillraceExecutor#shutdownGracefully}. The scheduler's shutdown policies
   * decide which timers it waits for: by default, all that are not periodic. Timers that are not
   * due within the timeout are cancelled at once, and reported as unstarted.
   *
   * @param timeout how long timers may take to fire and finish by themselves
   * @return what was left, and whether the scheduler ended
   * @throws IllegalArgumentException if the time is negative
   */
  @Override
  public ShutdownResult shutdownGracefully(Duration timeout) {
    return new ShutdownResult(
        new GracefulShutdown(this, engine, policies::takeDueAfter).run(timeout));
  }

  @Override
  public boolean getRemoveOnCancelPolicy() {
    return policies.removeOnCancel;
  }

  @Override
  public void setRemoveOnCancelPolicy(boolean value) {
    policies.removeOnCancel = value;
  }

  @Override
  public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
    return policies.keepsDelayed;
  }

  @Override
  public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
    policies.keepsDelayed = value;
    if (!value) {
      cancelDisallowed();
    }
  }

  @Override
  public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
    return policies.keepsPeriodic;
  }

  @Override
  public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
    policies.keepsPeriodic = value;
    if (!value) {
      cancelDisallowed();
    }
  }

  /**
   * As in the JDK, a shutdown reads the policies through their getters, which a subclass may
   * override. A timer that fires reads the fields directly.
   */
  private void cancelDisallowed() {
    if (engine.phase() == Phase.SHUTDOWN) {
      policies.cancelDisallowed(
          getExecuteExistingDelayedTasksAfterShutdownPolicy(),
          getContinueExistingPeriodicTasksAfterShutdownPolicy());
    }
  }

  @Override
  public PoolLimits resize(UnaryOperator<PoolLimits> change) {
    requireNonNull(change, "change");
    return engine.resizer().update(limits -> change.apply(withoutGrowth(limits)), this::resize);
  }

  @Override
  public String name() {
    return observer.name();
  }

  @Override
  public List<RunningTask> running() {
    return observer.running();
  }

  @Override
  public List<LabelStats> labels() {
    return observer.labels();
  }

  @Override
  public void countFailure(String label, Throwable failure) {
    observer.countFailure(label, failure);
  }

  @Override
  public boolean queuesFirst() {
    return false;
  }

  @Override
  public Diagnosis diagnose() {
    return observer.diagnose();
  }

  @Override
  public PoolStats stats() {
    return observer.stats();
  }

  @Override
  public Runnable onTermination(Runnable action) {
    return observer.onTermination(action);
  }

  @Override
  public BlockingQueue<Runnable> getQueue() {
    return queue;
  }

  @Override
  public boolean remove(Runnable task) {
    return engine.remove(queue, task);
  }

  @Override
  public void purge() {
    engine.purge(queue);
  }

  @Override
  public void shutdown() {
    policies.queue().endSlack();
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
    return engine.isShutdown();
  }

  @Override
  public boolean isTerminating() {
    return engine.phase().isTerminating();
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
    return engine.prestartAllCoreThreads();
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
    return rejections.handler();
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
    requireSuitable(handler, mayHaveBound);
    rejections.setHandler(handler);
  }

  /**
   * A scheduler from a constructor rejects tasks only after a shutdown, when these two handlers do
   * nothing. So it may have them.
   */
  private static void requireSuitable(RejectedExecutionHandler handler, boolean mayHaveBound) {
    if (mayHaveBound
        && (handler instanceof CallerRunsPolicy || handler instanceof DiscardOldestPolicy)) {
      throw new IllegalArgumentException(
          handler.getClass().getSimpleName()
              + " would run a timer early: use one of the Rejections");
    }
  }

  /**
   * Describes the scheduler in the JDK's format. A scheduler from a builder adds its name and
   * limits.
   */
  @Override
  public String toString() {
    return observer.describe(this, this::limits);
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
    public void afterExecute(Runnable task, @Nullable Throwable failure) {
      MillraceScheduler.this.afterExecute(task, failure);
    }

    @Override
    public void terminated() {
      MillraceScheduler.this.terminated();
    }
  }
}
