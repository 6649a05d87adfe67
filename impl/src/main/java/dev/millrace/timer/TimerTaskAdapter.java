package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.policy.PeriodicFailureHandler;
import dev.millrace.task.AgentWrappers;
import dev.millrace.task.Agents;
import dev.millrace.task.FutureContext;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.Job;
import dev.millrace.task.JobHolder;
import dev.millrace.task.LabelledBody;
import dev.millrace.task.PoolFuture;
import dev.millrace.task.TaskAdapter;
import dev.millrace.task.TaskOptions;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** Makes a scheduler's timers, and applies the functions that its builder was given. */
public final class TimerTaskAdapter extends TaskAdapter {
  /**
   * Whether a class of commands may have a caller. Before Java 23 a failing test for an interface
   * is a search, and these three took a third of the time to set a timer and cancel it.
   */
  private static final ClassValue<Boolean> MAY_HAVE_CALLER =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Future.class.isAssignableFrom(type)
              || JobHolder.class.isAssignableFrom(type)
              || Droppable.class.isAssignableFrom(type);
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
    Agents.initializeForTimers();
    this.onPeriodicFailure = onPeriodicFailure;
  }

  /** Returns a future for {@code invokeAll} or {@code invokeAny}. */
  public <T extends @Nullable Object> RunnableFuture<T> newFuture(
      Callable<T> task, Object submitted) {
    PoolFuture<T> future = newJobFuture(task, submitted, 0);
    links.futureCreated(future);
    return future;
  }

  @Override
  public Runnable entryAgainFor(Runnable task, @Nullable Runnable rejected) {
    return rejected instanceof TimerEntry entry && entry.awaits(task)
        ? entry
        : owner.queue().entryFor(task);
  }

  @Override
  public Runnable forHandler(Runnable entry) {
    return TimerEntry.shown(entry);
  }

  /** Returns a timer that runs a command once. */
  public ScheduledTask<@Nullable Void> once(Runnable command, long delayNanos) {
    if (!hasCaller(AgentWrappers.unwrap(command))) {
      Object label = options.labelOf(command);
      Runnable body = carried(options.reporting(label, command));
      return new ScheduledTask<>(LabelledBody.of(label, body), owner, delayNanos);
    }
    Object label = labelOf(command, links.futureOf(command));
    Runnable reporting = options.reporting(label, command);
    JobTimer.Claim claim = new JobTimer.Claim(links.of(command));
    Runnable body =
        carried(
            () -> {
              if (claim.tryStart()) {
                reporting.run();
              }
            });
    Callable<@Nullable Void> call = Executors.callable(body, null);
    return new JobTimer<>(LabelledBody.of(label, call), claim, owner, delayNanos);
  }

  private Runnable carried(Runnable task) {
    return Agents.carryingTimer(decorate(task), /* repeats= */ false);
  }

  /**
   * Whether the end of the timer must answer somebody who waits for the command. As in the JDK, a
   * user's own future is left alone, unless this scheduler may drop tasks.
   */
  private boolean hasCaller(Runnable command) {
    if (!MAY_HAVE_CALLER.get(command.getClass())) {
      return false;
    }
    if (!(command instanceof Future<?>)) {
      return true;
    }
    links.taskSubmitted(command);
    return mayDropTasks()
        || command instanceof Droppable
        || Job.isStage(command)
        || links.futureOf(command) != null;
  }

  /** Returns a timer that calls a callable once. */
  @SuppressWarnings("NullAway") // The null is the result of a timer that has been cancelled.
  public <V extends @Nullable Object> ScheduledTask<V> once(Callable<V> callable, long delayNanos) {
    Object bare = AgentWrappers.unwrapAny(callable);
    Object submitted =
        bare instanceof WithResult<?> call ? AgentWrappers.unwrapAny(call.task) : bare;
    Object label = options.labelOf(submitted);
    Callable<V> reporting = options.reporting(label, callable);
    if (!(submitted instanceof Droppable droppable)) {
      return new ScheduledTask<>(carried(label, reporting), owner, delayNanos);
    }
    JobTimer.Claim claim =
        new JobTimer.Claim(Job.of(new DroppableCall<>(callable, droppable), null));
    Callable<V> body = () -> claim.tryStart() ? reporting.call() : null;
    return new JobTimer<>(carried(label, body), claim, owner, delayNanos);
  }

  private <V extends @Nullable Object> Callable<V> carried(Object label, Callable<V> task) {
    return LabelledBody.of(label, Agents.carryingTimer(decorateCall(task)));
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
        Agents.carryingTimer(
            decorate(() -> runOnce(label, reporting, command)), /* repeats= */ true);
    return new PeriodicTask(LabelledBody.of(label, body), owner, delayNanos, periodNanos, rhythm);
  }

  private void runOnce(Object label, Runnable body, Runnable command) {
    try {
      body.run();
    } catch (Throwable failure) {
      if (!keepsRunningAfter(command, failure)) {
        throw failure;
      }
      owner.failed(label, failure);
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
   * Does the work of {@link Executors#callable}, but keeps the task in sight: it may have a label,
   * or be {@link Droppable}.
   */
  public static <V extends @Nullable Object> Callable<V> callable(Runnable task, V result) {
    return new WithResult<>(requireNonNull(task, "task"), result);
  }

  /** It is no record, since {@code decorateTask} must be able to tell two submissions apart. */
  private static final class WithResult<V extends @Nullable Object> implements Callable<V> {
    private final Runnable task;
    private final V result;

    WithResult(Runnable task, V result) {
      this.task = task;
      this.result = result;
    }

    @Override
    public V call() {
      task.run();
      return result;
    }
  }

  /** It is a {@code Runnable} only so that it can be in a job, which is never run. */
  private record DroppableCall<V extends @Nullable Object>(Callable<V> body, Droppable task)
      implements Callable<V>, Runnable, Droppable {
    @Override
    public V call() throws Exception {
      return body.call();
    }

    @Override
    public void run() {
      throw new UnsupportedOperationException("Its timer calls it");
    }

    @Override
    public void dropped(DropReason reason) {
      task.dropped(reason);
    }
  }
}
