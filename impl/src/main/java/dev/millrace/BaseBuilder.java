package dev.millrace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Parking;
import dev.millrace.engine.PoolConfig;
import dev.millrace.engine.PoolThreadFactory;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.rejection.BuiltInHandler;
import dev.millrace.monitor.Alarms;
import dev.millrace.observe.Monitoring;
import dev.millrace.policy.PoolLimits;
import dev.millrace.task.TaskOptions;
import java.lang.Thread.UncaughtExceptionHandler;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The options that every builder has. A builder is not thread-safe, and may build any number of
 * pools. Setting an option again replaces it, except that decorators accumulate.
 *
 * @param <B> the builder's own type
 */
public abstract sealed class BaseBuilder<B extends BaseBuilder<B>>
    permits PoolBuilder, SchedulerBuilder {
  private static final Duration DEFAULT_KEEP_ALIVE = Duration.ofSeconds(60);

  /** Far above any use, and far below an overflow. */
  private static final Duration LONGEST_SLACK = Duration.ofHours(1);

  private final String name;
  private Duration keepAlive = DEFAULT_KEEP_ALIVE;
  private boolean coreTimesOut;
  private boolean prestart;
  private RejectedExecutionHandler rejection = Rejections.abort();
  private @Nullable UnaryOperator<Runnable> decorator;
  private @Nullable Function<Object, String> labeller;
  private @Nullable BiConsumer<String, Throwable> onFailure;

  /** Tests replace this too, to control the threads' schedule or the clock. */
  Parking parking = Parking.SYSTEM;

  /** 0 unless {@link #slack} was called. */
  long slackNanos;

  private boolean answersCallers = true;
  private boolean daemon;
  private boolean timing;
  private boolean byLabel;
  private @Nullable Alarms alarms;
  private OptionalInt jmxThreadCeiling = OptionalInt.empty();
  private @Nullable ThreadFactory threadFactory;
  private @Nullable UncaughtExceptionHandler uncaughtHandler;

  BaseBuilder(String name) {
    if (requireNonNull(name, "name").isBlank()) {
      throw new IllegalArgumentException("A pool's name must not be blank");
    }
    this.name = name;
  }

  /**
   * Sets how long an idle thread waits for a task before it ends. Core threads end only with {@link
   * #coreTimeOut}. The default is 60 seconds.
   *
   * @param time 0 or more
   * @return this builder
   */
  public B keepAlive(Duration time) {
    if (requireNonNull(time, "keepAlive").isNegative()) {
      throw new IllegalArgumentException("keepAlive must not be negative, but is " + time);
    }
    keepAlive = time;
    return self();
  }

  /**
   * Lets core threads end too, after the keep-alive time. By default they stay.
   *
   * @param value whether they end
   * @return this builder
   */
  public B coreTimeOut(boolean value) {
    coreTimesOut = value;
    return self();
  }

  /**
   * Makes {@code build} start the core threads. By default they start as tasks arrive.
   *
   * @param value whether it starts them
   * @return this builder
   */
  public B prestart(boolean value) {
    prestart = value;
    return self();
  }

  /**
   * Makes the threads daemons, which do not keep the JVM alive. By default they are not.
   *
   * @param value whether they are daemons
   * @return this builder
   */
  public B daemon(boolean value) {
    daemon = value;
    return self();
  }

  /**
   * Sets whether threads may spin for some microseconds before they park. By default they may,
   * which starts a task sooner and costs CPU. Turn it off under a CPU quota: then neither the
   * workers nor the callers of the pool's futures spin while they wait.
   *
   * <p>An idle worker spins for up to 20 µs, and a caller of {@code get} for up to 220 µs. So tasks
   * that come less than 20 µs apart keep one core busy. Without spinning, a task for an idle pool
   * waits for a thread to wake, as in the JDK's pool, and {@code submit().get()} waits for two.
   * Floods of very short tasks are slower too, since workers no longer back off from each other.
   * Nothing spins on a single CPU or on a virtual thread.
   *
   * @param value whether they may spin
   * @return this builder
   */
  public B spinning(boolean value) {
    parking = value ? Parking.SYSTEM : Parking.NO_SPIN;
    return self();
  }

  /**
   * Lets a task start up to this much later, so that one wake-up serves many. Waking a thread costs
   * far more CPU than a short task does, so use this for logging, metrics and events. The default
   * is zero.
   *
   * <p>No timer is ever early, and an idle pool still uses no CPU. A caller in {@code get} of one
   * of the pool's futures does not wait for the slack. If a task blocks, it holds up those behind
   * it for at most the slack again, as long as a worker is free. A pool with a slack needs a queue,
   * and the default order of growth. One below 100 µs is too short to keep, and counts as none.
   *
   * <p>A pool uses its slack only while two or more tasks come within each, and below that rate it
   * wakes workers as usual.
   *
   * @param time from 0 to an hour
   * @return this builder
   * @throws IllegalArgumentException if it is out of that range
   */
  public B slack(Duration time) {
    if (requireNonNull(time, "slack").isNegative() || time.compareTo(LONGEST_SLACK) > 0) {
      throw new IllegalArgumentException("slack must be from 0 to 1 hour, but is " + time);
    }
    slackNanos = time.toNanos();
    return self();
  }

  /**
   * Takes threads from a factory, such as {@code Thread.ofVirtual().factory()}. They keep their
   * names; one that has none is named after the pool.
   *
   * <p>By default threads are named {@code NAME-1}, {@code NAME-2} and so on. They have the context
   * class loader and the group of the thread that built the pool, and take nothing from whichever
   * submitter happened to start them, not even an {@link InheritableThreadLocal}.
   *
   * <p>A factory is called with that class loader in place. Its virtual threads inherit no
   * submitter's values either; to that end a factory of your own is called on a short-lived thread,
   * and its first thread runs no task. A factory of platform threads is called on a submitter, as
   * in the JDK's pool.
   *
   * @param factory makes the threads
   * @return this builder
   */
  public B threadFactory(ThreadFactory factory) {
    threadFactory = requireNonNull(factory, "threadFactory");
    return self();
  }

  /**
   * Sets the handler for exceptions that are thrown by tasks given to {@code execute}.
   *
   * @param handler is set on each thread
   * @return this builder
   */
  public B uncaughtExceptionHandler(UncaughtExceptionHandler handler) {
    uncaughtHandler = requireNonNull(handler, "uncaughtExceptionHandler");
    return self();
  }

  /**
   * Sets what happens to a task that the pool cannot accept. The default is {@link
   * Rejections#abort}.
   *
   * @param handler one of the {@link Rejections}, or any other; it is given the submitted object
   * @return this builder
   */
  public B rejection(RejectedExecutionHandler handler) {
    rejection = requireNonNull(handler, "rejection");
    return self();
  }

  /**
   * Leaves a task that one of the JDK's rejection policies discards, or for which {@code
   * beforeExecute} throws, as a pool from a constructor does: unanswered, unless it is {@link
   * dev.millrace.policy.Droppable} or from {@code submitCompletable}. By default its future is
   * cancelled, and those policies throw rather than discard a {@code CompletableFuture} stage. Use
   * this for code that expects no such exception.
   *
   * @return this builder
   */
  public B keepJdkPolicies() {
    answersCallers = false;
    return self();
  }

  /**
   * Adds a decorator, such as one of the {@link dev.millrace.policy.Decorators}. It is called once
   * for each task, on the submitting thread, and what it returns runs in the task's place. One that
   * was added earlier runs around one that was added later.
   *
   * <p>Hooks, handlers, {@code remove}, {@code shutdownNow} and the queue still show the submitted
   * object. If a decorator throws, so does {@code execute}, and the task is not accepted.
   *
   * @param inner returns a {@code Runnable} that runs the given one
   * @return this builder
   */
  public B decorator(UnaryOperator<Runnable> inner) {
    requireNonNull(inner, "decorator");
    UnaryOperator<Runnable> outer = decorator;
    decorator = outer == null ? inner : task -> outer.apply(TaskOptions.decorate(inner, task));
    return self();
  }

  /**
   * Sets what names a task in {@code running()}, in a diagnosis and for {@link #onFailure}. By
   * default that is the task's class, unless it is {@link dev.millrace.policy.Labelled}.
   *
   * <p>The function is called once for each task, on the submitting thread, so it can read the
   * request's context. If it throws or returns nothing, the default is used. A label is cut to 200
   * characters, and shown on one line. Give tasks of one kind the same label, since a diagnosis
   * counts equal labels.
   *
   * @param function is given the submitted {@code Runnable} or {@code Callable}
   * @return this builder
   */
  public B label(Function<Object, String> function) {
    labeller = requireNonNull(function, "label");
    return self();
  }

  /**
   * Sets a listener for every task that throws, whether it came through {@code execute}, {@code
   * submit} or {@code schedule}. It runs on the task's thread, inside the decorators, so it sees
   * the task's context. Afterwards the failure goes to the future or the uncaught-exception handler
   * as usual. If the listener throws, that is logged.
   *
   * <p>To get inside the decorators it wraps the task, so the innermost decorator is given that
   * wrapper, and not the submitted object. It cannot hear a failure that the task catches itself,
   * as a {@code CompletableFuture} stage does: use {@link
   * MillraceExecutor#submitCompletable(java.util.concurrent.Callable)} for those.
   *
   * <p>It hears each failed run of a periodic task too.
   *
   * @param listener is given the task's {@linkplain #label label} and what it threw
   * @return this builder
   */
  public B onFailure(BiConsumer<String, Throwable> listener) {
    onFailure = requireNonNull(listener, "onFailure");
    return self();
  }

  /**
   * Adds percentiles of queue wait and run time to the statistics. It also lets {@code resize} turn
   * a pool's bounds in time on, even for tasks that are running or queued.
   *
   * <p>It reads the clock three times for each task. From about half a million tasks a second, a
   * pool times one task in 32, and one daemon thread keeps the time for the rest. Counts stay
   * exact, and a task that outlasts two of its ticks, of 1 ms each, is still seen. No bound acts
   * early, but it counts from the end of a tick.
   *
   * <p>A scheduler times every task, and so does a pool with an alarm on waits or runs of under 50
   * ms. A wait counts from {@code execute}, or from a timer's deadline. The times take a few
   * kilobytes for each worker.
   *
   * @return this builder
   */
  public B timing() {
    timing = true;
    return self();
  }

  /**
   * Counts and times the tasks of each {@linkplain #label label}, for {@link ManagedPool#labels}.
   * It turns on {@link #timing}. Where that samples, the counts stay exact, and the times leave out
   * most runs of a few microseconds.
   *
   * @return this builder
   */
  public B statsByLabel() {
    byLabel = true;
    return timing();
  }

  /**
   * Turns on alarms. One daemon thread checks them until the pool terminates.
   *
   * @param wanted which alarms to raise, and their listener; a good start is {@link
   *     Alarms#defaults}
   * @return this builder
   */
  public B alarms(Alarms wanted) {
    alarms = requireNonNull(wanted, "alarms");
    return self();
  }

  /**
   * Registers a {@link dev.millrace.monitor.PoolMXBean} until the pool terminates. It opens no
   * port. No change through it may raise the threads past {@link
   * PoolLimits#DEFAULT_THREAD_CEILING}.
   *
   * <p>So a change that bounds the queue of a pool with no maximum must set a maximum too. A
   * subclass whose constructor fails after {@code super(builder)} must call {@code shutdown}, or
   * the bean stays registered.
   *
   * @return this builder
   */
  public B jmx() {
    return jmx(PoolLimits.DEFAULT_THREAD_CEILING);
  }

  /**
   * Works like {@link #jmx()}, with another ceiling.
   *
   * @param threadCeiling the most threads that a change through JMX may ask for, unless the pool
   *     was built with more
   * @return this builder
   * @throws IllegalArgumentException if it is below 1
   */
  public B jmx(int threadCeiling) {
    jmxThreadCeiling = OptionalInt.of(atLeastOne("threadCeiling", threadCeiling));
    return self();
  }

  Monitoring monitoring() {
    return new Monitoring(timing, byLabel, alarms, jmxThreadCeiling);
  }

  /** Starts the core threads of a new pool, if that was asked for. */
  <P extends ThreadPoolExecutor> P prestarted(P pool) {
    try {
      if (prestart) {
        pool.prestartAllCoreThreads();
      }
      return pool;
    } catch (Throwable noThread) {
      pool.shutdown(); // The caller never gets the pool, and so could not shut it down.
      throw noThread;
    }
  }

  /** Throws if a required option is missing. Each argument names one, or is empty if it was set. */
  void requireBounds(String threads, String capacity) {
    if (!threads.isEmpty() || !capacity.isEmpty()) {
      throw invalid(
          "needs " + threads + (threads.isEmpty() || capacity.isEmpty() ? "" : " and ") + capacity);
    }
  }

  static int atLeastOne(String what, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(what + " must be at least 1, but is " + value);
    }
    return value;
  }

  /** Returns the error for a builder whose options do not make a pool. */
  IllegalStateException invalid(String problem) {
    return new IllegalStateException("Pool \"" + name + "\" " + problem);
  }

  /** Returns the policy, as a message names it, if it runs tasks outside the pool. */
  Optional<String> policyThatRunsElsewhere() {
    if (rejection instanceof ThreadPoolExecutor.CallerRunsPolicy) {
      return Optional.of("CallerRunsPolicy");
    }
    return rejection instanceof BuiltInHandler own && own.runsElsewhere()
        ? Optional.of(own.toString())
        : Optional.empty();
  }

  boolean hasThreadFactory() {
    return threadFactory != null;
  }

  PoolConfig config(int core, int max) {
    return config(core, max, /* weigher= */ null, /* virtual= */ false);
  }

  PoolConfig config(int core, int max, @Nullable ToLongFunction<Object> weigher, boolean virtual) {
    if (coreTimesOut && keepAlive.isZero()) {
      throw invalid("needs a keepAlive above 0, since its core threads time out");
    }
    return new PoolConfig(
        name,
        new ThreadLimits(core, max, NANOSECONDS.convert(keepAlive), coreTimesOut),
        new TaskOptions(decorator, labeller, onFailure, weigher),
        new PoolThreadFactory(name, threadFactory, virtual, daemon, uncaughtHandler),
        rejection,
        /* spins= */ parking != Parking.NO_SPIN,
        /* purges= */ true,
        answersCallers,
        /* keepsJvmAlive= */ virtual && !daemon);
  }

  @SuppressWarnings("unchecked") // The class is sealed, and each subclass names itself.
  private B self() {
    return (B) this;
  }
}
