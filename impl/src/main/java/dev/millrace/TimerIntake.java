package dev.millrace;

import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.timer.Keeper;
import dev.millrace.timer.PeriodicTask;
import dev.millrace.timer.ScheduledTask;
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
final class TimerIntake {
  private final Keeper keeper;
  private final FutureHome home;
  private final @Nullable UnaryOperator<Runnable> decorator;
  private final PeriodicFailureHandler onPeriodicFailure;
  private final FutureLinks links = new FutureLinks();

  /** Set for good, once this scheduler might drop a task that somebody waits for. */
  private volatile boolean drops;

  TimerIntake(SchedulerBlueprint blueprint, Keeper keeper, FutureHome home) {
    this.keeper = keeper;
    this.home = home;
    decorator = blueprint.decorator();
    onPeriodicFailure = blueprint.onPeriodicFailure();
    drops = blueprint.name() != null || blueprint.handler() instanceof Rejections.Policy;
  }

  <T extends @Nullable Object> RunnableFuture<T> newFuture(Callable<T> task) {
    RunnableFuture<T> future = new SpinningFuture<>(task, home);
    links.made(future);
    return future;
  }

  void handlerIs(RejectedExecutionHandler handler) {
    if (handler instanceof Rejections.Policy) {
      drops = true;
    }
  }

  ScheduledTask<@Nullable Void> once(Runnable command, long delayNanos) {
    if (!carriesFuture(command)) {
      return new ScheduledTask<>(decorated(command), keeper, delayNanos);
    }

    AtomicReference<@Nullable Runnable> unreached = new AtomicReference<>(command);
    Runnable body =
        () -> {
          unreached.set(null);
          command.run();
        };
    return new FutureTimer(decorated(body), delayNanos, unreached);
  }

  /** Whether a timer has been cancelled, or the future inside it has. */
  static boolean isCancelled(Runnable timer) {
    return ((Future<?>) timer).isCancelled()
        || (timer instanceof FutureTimer outer && outer.holdsCancelledFuture());
  }

  /**
   * As in the JDK, a user's own future outlives its timer, unless this scheduler may drop tasks.
   */
  private boolean carriesFuture(Runnable command) {
    if (!(command instanceof Future<?>)) {
      return command instanceof Passenger;
    }
    links.executing(command);
    return drops || links.behind(command) instanceof SpinningFuture<?>;
  }

  <V extends @Nullable Object> ScheduledTask<V> once(Callable<V> callable, long delayNanos) {
    if (decorator == null) {
      return new ScheduledTask<>(callable, keeper, delayNanos);
    }
    FutureTask<V> inner = new FutureTask<>(callable);
    Runnable body = decorated(inner);
    return new ScheduledTask<>(() -> resultOf(body, inner), keeper, delayNanos);
  }

  PeriodicTask periodic(Runnable command, long delayNanos, long periodNanos, boolean fixedRate) {
    Runnable body = decorated(() -> runOnce(command));
    return new PeriodicTask(body, keeper, delayNanos, periodNanos, fixedRate);
  }

  private void runOnce(Runnable command) {
    try {
      command.run();
    } catch (Throwable failure) {
      if (!survives(command, failure)) {
        throw failure;
      }
      keeper.failed(failure);
    }
  }

  private boolean survives(Runnable command, Throwable failure) {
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
  private final class FutureTimer extends ScheduledTask<@Nullable Void> {
    /** The future, until a run reaches it. */
    private final AtomicReference<@Nullable Runnable> unreached;

    FutureTimer(Runnable body, long delayNanos, AtomicReference<@Nullable Runnable> unreached) {
      super(body, TimerIntake.this.keeper, delayNanos);
      this.unreached = unreached;
    }

    boolean holdsCancelledFuture() {
      Runnable inner = unreached.get();
      return inner != null && links.isCancelled(inner);
    }

    @Override
    protected void done() {
      Runnable left = unreached.getAndSet(null);
      if (left != null) {
        links.cancel(left);
      }
    }
  }
}
