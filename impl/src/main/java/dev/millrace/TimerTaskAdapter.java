package dev.millrace;

import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.task.FutureContext;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.HandedOverTask;
import dev.millrace.task.SpinningFuture;
import dev.millrace.timer.PeriodicTask;
import dev.millrace.timer.ScheduledTask;
import dev.millrace.timer.TimerOwner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns what users schedule into tasks, with a scheduler's decorator and failure handler. */
final class TimerTaskAdapter {
  private final TimerOwner owner;
  private final FutureContext context;
  private final @Nullable UnaryOperator<Runnable> decorator;
  private final PeriodicFailureHandler onPeriodicFailure;
  private final FutureLinks links = new FutureLinks();

  /** Set for good, once this scheduler might drop a task that somebody waits for. */
  private volatile boolean drops;

  TimerTaskAdapter(SchedulerConfig config, TimerOwner owner, FutureContext context) {
    this.owner = owner;
    this.context = context;
    decorator = config.decorator();
    onPeriodicFailure = config.onPeriodicFailure();
    drops = config.name() != null || config.handler() instanceof Rejections.Policy;
  }

  <T extends @Nullable Object> RunnableFuture<T> newFuture(Callable<T> task) {
    RunnableFuture<T> future = new SpinningFuture<>(task, context);
    links.futureCreated(future);
    return future;
  }

  void handlerIs(RejectedExecutionHandler handler) {
    if (handler instanceof Rejections.Policy) {
      drops = true;
    }
  }

  ScheduledTask<@Nullable Void> once(Runnable command, long delayNanos) {
    if (!holdsFuture(command)) {
      return new ScheduledTask<>(decorated(command), owner, delayNanos);
    }

    AtomicReference<@Nullable Runnable> notYetRun = new AtomicReference<>(command);
    Runnable body =
        () -> {
          notYetRun.set(null);
          command.run();
        };
    return new TimerForFuture(decorated(body), delayNanos, notYetRun);
  }

  /** Whether a timer has been cancelled, or the future inside it has. */
  static boolean isCancelled(Runnable timer) {
    return ((Future<?>) timer).isCancelled()
        || (timer instanceof TimerForFuture outer && outer.holdsCancelledFuture());
  }

  /**
   * As in the JDK, a user's own future outlives its timer, unless this scheduler may drop tasks.
   */
  private boolean holdsFuture(Runnable command) {
    if (!(command instanceof Future<?>)) {
      return command instanceof HandedOverTask;
    }
    links.taskSubmitted(command);
    return drops || links.futureOf(command) instanceof SpinningFuture<?>;
  }

  <V extends @Nullable Object> ScheduledTask<V> once(Callable<V> callable, long delayNanos) {
    if (decorator == null) {
      return new ScheduledTask<>(callable, owner, delayNanos);
    }
    FutureTask<V> inner = new FutureTask<>(callable);
    Runnable body = decorated(inner);
    return new ScheduledTask<>(() -> resultOf(body, inner), owner, delayNanos);
  }

  PeriodicTask periodic(Runnable command, long delayNanos, long periodNanos, boolean fixedRate) {
    Runnable body = decorated(() -> runOnce(command));
    return new PeriodicTask(body, owner, delayNanos, periodNanos, fixedRate);
  }

  private void runOnce(Runnable command) {
    try {
      command.run();
    } catch (Throwable failure) {
      if (!keepsRunningAfter(command, failure)) {
        throw failure;
      }
      owner.failed(failure);
    }
  }

  private boolean keepsRunningAfter(Runnable command, Throwable failure) {
    try {
      return onPeriodicFailure.keepRunning(command, failure);
    } catch (Throwable handlerFailed) {
      if (handlerFailed != failure) {
        failure.addSuppressed(handlerFailed);
      }
      return false;
    }
  }

  private Runnable decorated(Runnable task) {
    return decorator == null ? task : decorator.apply(task);
  }

  private static <V extends @Nullable Object> V resultOf(Runnable body, FutureTask<V> inner)
      throws Exception {
    body.run();
    inner.cancel(false); // In case the decorator chose not to run it.
    try {
      return inner.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception failure ? failure : e;
    }
  }

  /**
   * A timer for a future. The caller of invokeAll or invokeAny waits for that, and never sees this.
   */
  private final class TimerForFuture extends ScheduledTask<@Nullable Void> {
    /** The future, until a run reaches it. */
    private final AtomicReference<@Nullable Runnable> notYetRun;

    TimerForFuture(Runnable body, long delayNanos, AtomicReference<@Nullable Runnable> notYetRun) {
      super(body, TimerTaskAdapter.this.owner, delayNanos);
      this.notYetRun = notYetRun;
    }

    boolean holdsCancelledFuture() {
      Runnable inner = notYetRun.get();
      return inner != null && links.isCancelled(inner);
    }

    @Override
    protected void done() {
      Runnable left = notYetRun.getAndSet(null);
      if (left != null) {
        links.cancel(left);
      }
    }
  }
}
