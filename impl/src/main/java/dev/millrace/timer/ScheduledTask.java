package dev.millrace.timer;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Handles;
import dev.millrace.policy.DropReason;
import dev.millrace.task.Labels;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A task that runs once, after a delay.
 *
 * <p>Most timers are cancelled before they fire, and with many pending their main cost is garbage
 * collection. So a pending timer is one object: it is its own first entry, and has a {@link
 * FutureTask} only once somebody runs it or waits for it. Chosen on {@code timers}.
 */
public non-sealed class ScheduledTask<V extends @Nullable Object> extends TimerEntry
    implements RunnableScheduledFuture<V> {
  private static final VarHandle ENTRY =
      Handles.field(MethodHandles.lookup(), "entry", TimerEntry.class);
  private static final VarHandle STATE =
      Handles.field(MethodHandles.lookup(), "state", Object.class);

  /** Shared by all tasks that were cancelled before they needed a future of their own. */
  private static final TimerFuture<?> CANCELLED = TimerFuture.cancelled();

  final TimerOwner owner;

  /** Replaced before it is first offered, and by a periodic task's worker between runs. */
  volatile TimerEntry entry;

  /** The body, until one CAS permanently replaces it with a {@link TimerFuture}. */
  private volatile Object state;

  /** Whether to run the body as a {@code Callable}. One object may implement both interfaces. */
  private final boolean callable;

  /** Makes a task that is due so long from now. */
  public ScheduledTask(Runnable body, TimerOwner owner, long delayNanos) {
    this(body, false, owner, delayNanos);
  }

  /** Makes a task that has a result. */
  public ScheduledTask(Callable<V> body, TimerOwner owner, long delayNanos) {
    this(body, true, owner, delayNanos);
  }

  @SuppressWarnings({"NullAway.Init", "this-escape"}) // The handles write only its own fields.
  private ScheduledTask(Object body, boolean callable, TimerOwner owner, long delayNanos) {
    super(null, TimerQueue.after(owner.queue().now(), delayNanos));
    this.owner = owner;
    this.callable = callable;
    task = this;
    // No fences: the queue's lock publishes it.
    STATE.set(this, body);
    ENTRY.set(this, this);
  }

  /** Returns the entry to offer, given the object that {@code decorateTask} has made of this. */
  public final TimerEntry entryAs(RunnableScheduledFuture<?> shown) {
    if (shown != this) {
      entry = new TimerEntry.Foreign(shown, entry.deadline);
    }
    return entry;
  }

  /** The same, for a timer that a full queue must take. */
  public final TimerEntry entryPastBoundAs(RunnableScheduledFuture<?> shown) {
    entry = new TimerEntry.Foreign(shown, entry.deadline, /* passesBound= */ true);
    return entry;
  }

  /** Returns its task's label, which {@link Labels} explains. */
  public final Object label() {
    Object body = state;
    return body instanceof TimerFuture<?> future
        ? requireNonNullElse(future.label, FutureTask.class)
        : Labels.of(body);
  }

  /** Returns what a thread is parked on while it waits for this timer's result. */
  public final Object blocker() {
    return state;
  }

  final boolean isIn(TimerQueue queue) {
    return owner.queue() == queue;
  }

  @Override
  public void run() {
    if (owner.mayRun(this)) {
      futureForRun().run();
    } else {
      drop(DropReason.SHUTDOWN);
    }
  }

  /** Cancels it on its scheduler's behalf. */
  public void drop(DropReason reason) {
    cancel(false);
  }

  /** Runs the body without completing the future. Returns true if it may run again. */
  final boolean runAndReset() {
    return futureForRun().runAndReset();
  }

  @Override
  public final boolean cancel(boolean mayInterrupt) {
    boolean cancelled = cancelWithoutFuture() || future().cancel(mayInterrupt);
    if (cancelled) {
      owner.cancelled(entry);
    }
    return cancelled;
  }

  /** Is called once, when it has completed, failed or been cancelled. */
  protected void done() {}

  @Override
  public final boolean isCancelled() {
    return state instanceof TimerFuture<?> future && future.isCancelled();
  }

  @Override
  public final boolean isDone() {
    return state instanceof TimerFuture<?> future && future.isDone();
  }

  @Override
  public final V get() throws InterruptedException, ExecutionException {
    return futureForWait().get();
  }

  @Override
  public final V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return futureForWait().get(timeout, unit);
  }

  @Override
  public boolean isPeriodic() {
    return false;
  }

  @Override
  public final long getDelay(TimeUnit unit) {
    return unit.convert(entry.deadline - owner.queue().now(), NANOSECONDS);
  }

  @Override
  public final int compareTo(Delayed other) {
    if (!(other instanceof ScheduledTask<?> that)) {
      return Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
    }
    TimerEntry own = entry;
    TimerEntry theirs = that == this ? own : that.entry;
    long difference = own.deadline - theirs.deadline;
    return difference != 0 ? Long.signum(difference) : Long.compare(own.arrival, theirs.arrival);
  }

  @Override
  public final String toString() {
    return "Timer[" + state + "]";
  }

  private boolean cancelWithoutFuture() {
    Object body = state;
    if (body instanceof TimerFuture<?> || !STATE.compareAndSet(this, body, CANCELLED)) {
      return false;
    }
    done();
    return true;
  }

  /** No run completes a periodic task's future, so its caller gains nothing from an earlier one. */
  private TimerFuture<V> futureForWait() {
    TimerFuture<V> future = future();
    if (!isPeriodic() && !future.isDone()) {
      owner.queue().waiveSlack(entry);
    }
    return future;
  }

  private TimerFuture<V> futureForRun() {
    try {
      return future();
    } catch (OutOfMemoryError heapIsFull) {
      cancel(false); // The task has left the queue, so its callers would otherwise wait for ever.
      throw heapIsFull;
    }
  }

  @SuppressWarnings("unchecked") // The constructors fix the type, and CANCELLED has no value.
  private TimerFuture<V> future() {
    Object body = state;
    if (!(body instanceof TimerFuture<?>)) {
      Callable<?> call = callable ? (Callable<?>) body : Executors.callable((Runnable) body);
      STATE.compareAndSet(this, body, new TimerFuture<>(call, Labels.of(body), this));
    }
    return (TimerFuture<V>) state;
  }
}
