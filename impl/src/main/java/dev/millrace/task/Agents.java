package dev.millrace.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows tasks to the Java agents that carry a submitter's context. Those patch the JDK's {@code
 * execute} and {@code schedule}, which our overrides never call. So a task first passes a
 * <i>gate</i>: one of the JDK's pools that has shut down, and hands each task straight back once
 * the agents have wrapped it.
 *
 * <p>Getting it back takes thread-locals, since the JDK's handler has no result and no argument of
 * ours. To spare that cost in a JVM with no agent, each submit only sends a probe, until one comes
 * back wrapped. One probe at the start would not do: an agent may wrap only while there is context
 * to carry.
 */
@SuppressWarnings({"UnnecessaryLambda", "UnnecessaryMethodReference"}) // Agents must see lambdas.
public final class Agents {
  /** A lambda, since an agent cannot patch one, and so has to wrap it. */
  private static final Runnable PROBE = () -> {};

  private static final ThreadLocal<@Nullable Object> HANDED_BACK = new ThreadLocal<>();
  private static final ThreadLocal<@Nullable Consumer<Runnable>> ADMISSION = new ThreadLocal<>();

  // The handlers are lambdas too: some agents patch other handlers to forget the task's context.
  private static final Gate PROBE_GATE = new Gate((task, gate) -> probeCameBack(task));

  /** Made once an agent is found. Threads race to do that, and any of their gates will do. */
  private static volatile @Nullable Gates gates;

  /** Only ever set. A thread that reads a stale false sends a probe, which finds any context. */
  private static boolean found;

  private Agents() {}

  /**
   * Initializes the classes that a submit needs. If a submit did that on a nearly full stack, they
   * could never be used again.
   */
  static void initialize() {
    areActive();
    AgentWrappers.unwrap(PROBE);
  }

  /** Does the same for a scheduler. */
  public static void initializeForTimers() {
    requireNonNull(TimerGate.INSTANCE);
  }

  /** Whether an agent has ever wrapped a task, or would wrap one of this thread's now. */
  public static boolean areActive() {
    if (!found) {
      PROBE_GATE.execute(PROBE);
    }
    return found;
  }

  private static void probeCameBack(Runnable probe) {
    if (probe != PROBE) {
      found = true;
      probe.run(); // An agent may keep a trace open until what it has wrapped has run.
    }
  }

  /**
   * Gives {@code admission} what the JDK's pool would queue for this very object. An agent may
   * attach the context to it and not wrap it. So the admission runs inside the gate, where the
   * agent sees it throw: otherwise a refused task would keep that context for its next submitter.
   */
  static void execute(Runnable task, Consumer<Runnable> admission) {
    Consumer<Runnable> outer = ADMISSION.get(); // Present while a rejection handler submits.
    ADMISSION.set(admission);
    try {
      (outer == null ? gates().outer : gates().inner).execute(task);
    } finally {
      ADMISSION.set(outer);
    }
  }

  private static void admit(Runnable queued) {
    requireNonNull(ADMISSION.get()).accept(queued);
  }

  /**
   * Returns the body inside the calling thread's context, or the body itself if there is none.
   * Agents are given a new lambda, so they attach nothing to an object that is submitted again.
   */
  public static Runnable carrying(Runnable body) {
    Runnable fresh = body::run;
    gates().plain.execute(fresh);
    Runnable wrapper = handedBackFor(fresh);
    return wrapper == fresh ? body : wrapper;
  }

  /** The same for a timer. Only some agents give the context to one that repeats. */
  public static Runnable carryingTimer(Runnable body, boolean repeats) {
    return areActive() ? asScheduled(body::run, repeats) : body;
  }

  /** The same for a timer with a result. */
  public static <V extends @Nullable Object> Callable<V> carryingTimer(Callable<V> body) {
    return areActive() ? asScheduled(body::call) : body;
  }

  /** Returns what the JDK's scheduler would give to {@code decorateTask} for this very object. */
  public static Runnable asScheduled(Runnable task, boolean repeats) {
    Future<?> timer =
        repeats
            ? TimerGate.INSTANCE.scheduleAtFixedRate(task, 0, 1, NANOSECONDS)
            : TimerGate.INSTANCE.schedule(task, 0, NANOSECONDS);
    timer.cancel(false);
    return handedBackFor(task);
  }

  /** The same for a task with a result. */
  public static <V extends @Nullable Object> Callable<V> asScheduled(Callable<V> task) {
    TimerGate.INSTANCE.schedule(task, 0, NANOSECONDS).cancel(false);
    return handedBackFor(task);
  }

  @SuppressWarnings("unchecked") // A gate hands back the type that it was given.
  private static <T> T handedBackFor(T given) {
    Object task = HANDED_BACK.get();
    HANDED_BACK.set(null);
    return (T) requireNonNullElse(task, given);
  }

  private static Gates gates() {
    Gates made = gates;
    if (made == null) {
      made = new Gates();
      gates = made;
    }
    return made;
  }

  private static final class Gates {
    final ThreadPoolExecutor plain = new Gate((task, gate) -> HANDED_BACK.set(task));
    final ThreadPoolExecutor outer = new OuterGate();
    final ThreadPoolExecutor inner = new InnerGate();
  }

  private static class Gate extends ThreadPoolExecutor {
    Gate(RejectedExecutionHandler handler) {
      super(0, 1, 0, NANOSECONDS, new SynchronousQueue<>(), worker -> null, handler);
      shutdown();
    }
  }

  // Each is a class of its own, since an agent may ignore a call that is nested in one on the same
  // class. So a task that is submitted from two handlers deep may get no context, as in the JDK.

  private static final class OuterGate extends Gate {
    OuterGate() {
      super((task, gate) -> admit(task));
    }
  }

  private static final class InnerGate extends Gate {
    InnerGate() {
      super((task, gate) -> admit(task));
    }
  }

  /**
   * Its handler would be given the JDK's future, but {@code decorateTask} gets the task itself.
   * Callers cancel that future, since an agent may keep a trace open until it is done.
   */
  private static final class TimerGate extends ScheduledThreadPoolExecutor {
    static final TimerGate INSTANCE = new TimerGate();

    TimerGate() {
      super(0, worker -> null, (timer, gate) -> {});
      shutdown();
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(
        Runnable task, RunnableScheduledFuture<V> timer) {
      HANDED_BACK.set(task);
      return timer;
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(
        Callable<V> task, RunnableScheduledFuture<V> timer) {
      HANDED_BACK.set(task);
      return timer;
    }
  }
}
