package dev.millrace.timer;

import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.task.AgentWrappers;
import dev.millrace.task.Agents;
import dev.millrace.task.FutureContext;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.HandedOverTask;
import dev.millrace.task.LabelledBody;
import dev.millrace.task.SpinningFuture;
import dev.millrace.task.TaskAdapter;
import dev.millrace.task.TaskCanceller;
import dev.millrace.task.TaskOptions;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Makes a scheduler's timers, and applies the functions that its builder was given. */
public final class TimerTaskAdapter extends TaskAdapter {
  /** A timer is its own future, and cancelling it cancels any future that it runs. */
  public static final TaskCanceller CANCELLER =
      new TaskCanceller() {
        @Override
        public boolean isCancelled(Runnable timer) {
          return ((Future<?>) timer).isCancelled()
              || (timer instanceof TimerForFuture outer && outer.holdsCancelledFuture());
        }

        @Override
        public void cancel(Runnable timer) {
          FutureLinks.cancelVisible(timer);
        }
      };

  private final TimerOwner owner;
  private final PeriodicFailureHandler onPeriodicFailure;

  /** Makes an adapter for one scheduler. */
  public TimerTaskAdapter(
      FutureContext context,
      TaskOptions options,
      TimerOwner owner,
      PeriodicFailureHandler onPeriodicFailure) {
    super(context, new FutureLinks(/* subclassed= */ true), options);
    this.owner = owner;
    this.onPeriodicFailure = onPeriodicFailure;
  }

  /** Returns a future for {@code invokeAll} or {@code invokeAny}. */
  public <T extends @Nullable Object> RunnableFuture<T> newFuture(
      Callable<T> task, Object submitted) {
    Object label = options.labelOf(submitted);
    RunnableFuture<T> future = new SpinningFuture<>(options.reporting(label, task), label, context);
    links.futureCreated(future);
    return future;
  }

  /** Returns a timer that runs a command once. */
  public ScheduledTask<@Nullable Void> once(Runnable command, long delayNanos) {
    boolean holdsFuture = holdsFuture(AgentWrappers.unwrap(command));
    Object label = holdsFuture ? labelOf(command) : options.labelOf(command);
    Runnable reporting = options.reporting(label, command);
    if (!holdsFuture) {
      return new ScheduledTask<>(timerBody(label, reporting), owner, delayNanos);
    }
    AtomicReference<@Nullable Runnable> notYetRun = new AtomicReference<>(command);
    Runnable body =
        () -> {
          notYetRun.set(null);
          reporting.run();
        };
    return new TimerForFuture(timerBody(label, body), delayNanos, notYetRun);
  }

  private Runnable timerBody(Object label, Runnable task) {
    return LabelledBody.of(label, Agents.carryingTimer(decorate(task), /* repeats= */ false));
  }

  /**
   * Whether cancelling the timer must also cancel a future inside the command. As in the JDK, a
   * user's own future is left alone, unless this scheduler may drop tasks.
   */
  private boolean holdsFuture(Runnable command) {
    if (!(command instanceof Future<?>)) {
      return command instanceof HandedOverTask;
    }
    links.taskSubmitted(command);
    return mayDropTasks() || links.futureOf(command) instanceof SpinningFuture<?>;
  }

  /** Returns a timer that calls a callable once. */
  public <V extends @Nullable Object> ScheduledTask<V> once(Callable<V> callable, long delayNanos) {
    Object label = options.labelOf(callable);
    Callable<V> body = Agents.carryingTimer(decorateCall(options.reporting(label, callable)));
    return new ScheduledTask<>(LabelledBody.of(label, body), owner, delayNanos);
  }

  private <V extends @Nullable Object> Callable<V> decorateCall(Callable<V> callable) {
    if (!hasDecorator()) {
      return callable;
    }
    FutureTask<V> inner = new FutureTask<>(callable);
    Runnable body = decorate(inner);
    return () -> resultOf(body, inner);
  }

  /** Returns a timer that runs a command repeatedly. */
  public PeriodicTask periodic(Runnable command, long delayNanos, long periodNanos, Rhythm rhythm) {
    Object label = options.labelOf(command);
    Runnable reporting = options.reporting(label, command);
    Runnable body =
        Agents.carryingTimer(decorate(() -> runOnce(reporting, command)), /* repeats= */ true);
    return new PeriodicTask(LabelledBody.of(label, body), owner, delayNanos, periodNanos, rhythm);
  }

  private void runOnce(Runnable body, Runnable command) {
    try {
      body.run();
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
   * A timer that runs a future. The caller of {@code invokeAll} or {@code invokeAny} waits for that
   * future, and never sees this timer.
   */
  private final class TimerForFuture extends ScheduledTask<@Nullable Void> {
    /** The future, or null once it has begun to run. */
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
