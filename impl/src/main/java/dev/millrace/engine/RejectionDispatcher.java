package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.task.Agents;
import dev.millrace.task.TaskAdapter;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Holds a pool's rejection handler, calls it for each refused task, and counts the rejections. */
public final class RejectionDispatcher {
  private final ThreadPoolExecutor pool;
  private final TaskListener listener;
  private final TaskAdapter adapter;
  private final ResubmissionLoop resubmissions;

  @SuppressWarnings("ThreadLocalUsage") // A handler may submit to another pool, which has its own.
  private final ThreadLocal<@Nullable Runnable> rejectedEntry = new ThreadLocal<>();

  private volatile RejectedExecutionHandler handler;

  /** Makes a dispatcher for one pool, which handlers will be given. */
  public RejectionDispatcher(
      ThreadPoolExecutor pool,
      PoolConfig config,
      Engine engine,
      TaskListener listener,
      TaskAdapter adapter) {
    this.pool = pool;
    this.listener = listener;
    this.adapter = adapter;
    this.resubmissions = new ResubmissionLoop(engine);
    this.handler = config.handler();
    if (config.isFromBuilder() || handler instanceof BuiltInHandler) {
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

  /**
   * Calls the handler.
   *
   * @param entry what the engine refused
   * @param task the object that users know, which the handler is given
   */
  public void reject(Runnable entry, Runnable task) {
    RejectedExecutionHandler chosen = handler;
    if (resubmissions.wouldDropInVain(chosen, entry)) {
      listener.rejected();
      throw noPlaceToTake();
    }
    resubmissions.dropExcessFor(chosen, pool);
    if (!resubmissions.mayRecurse(chosen)) {
      countAndCall(chosen, entry, task); // With no lambda, so that a flood allocates nothing.
    } else if (!resubmissions.call(chosen, task, () -> countAndCall(chosen, entry, task))) {
      throw noPlaceToTake();
    }
  }

  private RejectedExecutionException noPlaceToTake() {
    return new RejectedExecutionException(
        "A task was rejected by "
            + pool
            + ": DiscardOldestPolicy finds no queued task whose place it can take");
  }

  /**
   * Returns the entry that the calling thread's handler was called for, so that a second attempt
   * keeps the task's decoration and deadline. An entry that is its own task is not recorded.
   */
  public @Nullable Runnable rejectedEntry() {
    return rejectedEntry.get();
  }

  private void countAndCall(RejectedExecutionHandler chosen, Runnable entry, Runnable task) {
    boolean waits = chosen instanceof BuiltInHandler builtIn && builtIn.waits();
    if (!waits) {
      listener.rejected();
    }
    try {
      if (mayRunTaskHere(chosen) && InterruptWindow.existsHere()) {
        InterruptWindow.runOutside(() -> call(chosen, entry, task));
      } else {
        call(chosen, entry, task);
      }
    } catch (RejectedExecutionException refused) {
      if (waits) {
        listener.rejected();
      }
      throw refused;
    }
  }

  /** Millrace's own policies hold back an interrupt themselves, and only if they run the task. */
  private static boolean mayRunTaskHere(RejectedExecutionHandler chosen) {
    return !(chosen instanceof BuiltInHandler);
  }

  private void call(RejectedExecutionHandler chosen, Runnable entry, Runnable task) {
    if (entry == task) {
      chosen.rejectedExecution(task, pool);
      return;
    }
    Runnable outer = rejectedEntry.get();
    rejectedEntry.set(entry);
    try {
      if (Agents.areActive()) {
        // It gets the task without the agent's wrapper. If it runs it, the submitter's context must
        // survive.
        Agents.carrying(() -> chosen.rejectedExecution(task, pool)).run();
      } else {
        chosen.rejectedExecution(task, pool);
      }
    } finally {
      rejectedEntry.set(outer);
    }
  }
}
