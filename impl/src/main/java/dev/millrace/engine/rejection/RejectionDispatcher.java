package dev.millrace.engine.rejection;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Engine;
import dev.millrace.engine.PoolConfig;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.worker.InterruptWindow;
import dev.millrace.engine.worker.TaskListener;
import dev.millrace.task.Agents;
import dev.millrace.task.BoundedJob;
import dev.millrace.task.Job;
import dev.millrace.task.TaskAdapter;
import dev.millrace.task.Terms;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Holds a pool's rejection handler, calls it for each refused task, and counts the rejections. */
public final class RejectionDispatcher {
  /**
   * How deep a handler's resubmissions may nest where no drop of one task makes room. It would
   * otherwise go on until the stack overflows.
   */
  private static final int MOST_NESTED_CALLS = 64;

  private final ThreadPoolExecutor pool;
  private final Engine engine;
  private final PoolDescription description;
  private final TaskListener listener;
  private final TaskAdapter adapter;
  private final boolean answersCallers;

  /**
   * The way back from a user's handler to its job, since the JDK's interface passes only a task.
   */
  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another pool, which has its own.
  private final ThreadLocal<@Nullable Call> calls = new ThreadLocal<>();

  private volatile RejectedExecutionHandler handler;

  private record Call(Runnable entry, Answer answer, int depth, AtomicBoolean tookTask) {}

  /** Makes a dispatcher for one pool, which handlers will be given. */
  public RejectionDispatcher(
      ThreadPoolExecutor pool,
      PoolConfig config,
      Engine engine,
      TaskListener listener,
      TaskAdapter adapter) {
    this.pool = pool;
    this.engine = engine;
    this.description = new PoolDescription(pool, engine);
    this.listener = listener;
    this.adapter = adapter;
    this.answersCallers = config.answersCallers();
    this.handler = config.handler();
    if (config.purges() || handler instanceof BuiltInHandler) {
      adapter.expectDrops();
    }
  }

  /** Returns the present handler. */
  public RejectedExecutionHandler handler() {
    return handler;
  }

  /** Replaces the handler. */
  public void setHandler(RejectedExecutionHandler handler) {
    if (requireNonNull(handler, "handler") instanceof BuiltInHandler) {
      adapter.expectDrops();
    }
    this.handler = handler;
  }

  /** Calls the handler for an entry that admission has refused. */
  public void reject(Runnable entry, Answer answer) {
    if (entry instanceof Job && Agents.areActive()) {
      // A policy gets the task without the agent's wrapper. If it runs it, the submitter's context
      // must survive.
      Agents.carrying(() -> countAndHandle(entry, answer)).run();
    } else {
      countAndHandle(entry, answer);
    }
  }

  /** Returns the entry for a task that the calling thread's handler may be offering again. */
  public Runnable entryAgainFor(Runnable task) {
    Call call = calls.get();
    return adapter.entryAgainFor(task, call == null ? null : call.entry());
  }

  /** Hears that the calling thread has taken a task from the queue, perhaps in a handler. */
  public void noteTakenTask() {
    Call call = calls.get();
    if (call != null) {
      call.tookTask().set(true);
    }
  }

  /** Returns the rejection of a task that a user's handler passes on to one of our policies. */
  public Rejection rejectionOf(Runnable task) {
    Call call = calls.get();
    return rejection(entryAgainFor(task), call == null ? Answer.FULL : call.answer());
  }

  private OwnRejection rejection(Runnable entry, Answer answer) {
    return new OwnRejection(pool, engine, description, entry, answer);
  }

  private void countAndHandle(Runnable entry, Answer answer) {
    RejectedExecutionHandler chosen = handler;
    if (!(chosen instanceof BuiltInHandler builtIn && builtIn.waits())) {
      listener.rejected(answer);
      handle(chosen, entry, answer);
      return;
    }
    OwnRejection rejection = rejection(entry, answer);
    try {
      builtIn.handle(rejection);
    } catch (RejectedExecutionException refused) {
      listener.rejected(rejection.answer());
      throw refused;
    }
  }

  /**
   * The pool does the work of the JDK's policies that drop tasks, so that it can answer callers.
   */
  private void handle(RejectedExecutionHandler chosen, Runnable entry, Answer answer) {
    if (chosen instanceof BuiltInHandler builtIn) {
      builtIn.handle(rejection(entry, answer));
    } else if (chosen.getClass() == ThreadPoolExecutor.DiscardOldestPolicy.class) {
      rejection(entry, answer).discardOldestForJdk(answersCallers);
    } else if (chosen.getClass() == ThreadPoolExecutor.DiscardPolicy.class) {
      rejection(entry, answer).discardForJdk(answersCallers);
    } else if (chosen instanceof ThreadPoolExecutor.CallerRunsPolicy && hasKey(entry)) {
      rejection(entry, answer).runOnCaller(); // It throws.
    } else if (chosen.getClass() == ThreadPoolExecutor.CallerRunsPolicy.class) {
      if (pool.isShutdown()) {
        rejection(entry, answer).discardForJdk(answersCallers);
      } else {
        InterruptWindow.runOutside(adapter.forHandler(entry));
      }
    } else {
      callUsersHandler(chosen, entry, answer);
    }
  }

  private void callUsersHandler(RejectedExecutionHandler chosen, Runnable entry, Answer answer) {
    Call outer = calls.get();
    int depth = outer == null ? 0 : outer.depth();
    if (wouldDropInVain(chosen, entry, answer, depth)
        || (outer != null && retriesInVain(outer, entry, answer))) {
      throw answer == Answer.NO_TIME_LEFT
          ? rejection(entry, answer).exception()
          : rejection(entry, answer).noPlaceToTake();
    }
    Runnable task = adapter.forHandler(entry);
    // Most refusals need neither the way back nor the depth, and a flood should not pay for them.
    if (entry != task || dropsOldest(chosen) || engine.bound().isOverfull()) {
      calls.set(new Call(entry, answer, depth + 1, new AtomicBoolean()));
    }
    try {
      // It may run the task, or submit it again.
      adapter
          .transit()
          .carry(
              task,
              Terms.of(entry),
              () -> InterruptWindow.runOutside(() -> chosen.rejectedExecution(task, pool)));
    } finally {
      calls.set(outer);
    }
  }

  /**
   * Whether a handler that drops a queued task and resubmits, as the JDK's does, must be stopped.
   */
  private boolean wouldDropInVain(
      RejectedExecutionHandler chosen, Runnable entry, Answer answer, int depth) {
    Bound bound = engine.bound();
    if (engine.isShutdown()) {
      return false;
    }
    if (!dropsOldest(chosen)) {
      return depth >= MOST_NESTED_CALLS && bound.isOverfull();
    }
    return answer.cause() == Answer.Cause.KEY
        || !bound.wouldPassLimitsWithout(1, entry)
        || (depth > 0 && bound.isOverfull())
        || (depth >= MOST_NESTED_CALLS && bound.capacity() == 0);
  }

  /**
   * Whether a handler submits again though it is too late or its key stays full, or drops tasks
   * that are not in the way.
   */
  private boolean retriesInVain(Call outer, Runnable entry, Answer answer) {
    if (answer == Answer.NO_TIME_LEFT
        || (answer.cause() == Answer.Cause.KEY && outer.depth() >= MOST_NESTED_CALLS)) {
      return true;
    }
    return outer.tookTask().get()
        && entry instanceof BoundedJob
        && !engine.isShutdown()
        && (answer.cause() == Answer.Cause.KEY || !engine.bound().wouldPassLimitsWithout(1, entry));
  }

  private static boolean hasKey(Runnable entry) {
    return entry instanceof Job job && job.key() != null;
  }

  private static boolean dropsOldest(RejectedExecutionHandler handler) {
    return handler instanceof ThreadPoolExecutor.DiscardOldestPolicy;
  }
}
