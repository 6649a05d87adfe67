package dev.millrace.task;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Uncaught;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.TaskDroppedException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The task of {@code submitCompletable}. It and its {@link CompletableFuture} end together,
 * whichever of them ends first.
 */
public final class CompletableTask<V extends @Nullable Object> extends JobFuture<V> {
  private final Result result = new Result();
  private final String poolName;

  /** Takes it out of the queue. Null once it is done, so that a result keeps no pool alive. */
  private volatile @Nullable Consumer<Runnable> withdraw;

  /** Set before a cancel, by a thread that will go on to complete the result in its own way. */
  private volatile boolean hasOtherOutcome;

  CompletableTask(
      Callable<V> callable,
      Object submitted,
      FutureContext context,
      Object label,
      int priority,
      String poolName,
      Consumer<Runnable> withdraw) {
    super(callable, submitted, context, label, priority);
    this.poolName = poolName;
    this.withdraw = withdraw;
  }

  /** Returns the future that the caller gets. */
  public CompletableFuture<V> result() {
    return result;
  }

  @Override
  boolean asksToBeTold() {
    return true;
  }

  @Override
  void drop(DropReason reason) {
    Throwable why = new TaskDroppedException(poolName, reason);
    boolean ended = hasEnded();
    hasOtherOutcome = true;
    try {
      super.drop(reason);
    } finally {
      if (!ended) {
        result.fail(why);
      }
    }
  }

  /** The result's dependents run on the worker, which is therefore not yet idle. */
  @Override
  void announceResult() {
    if (result.getNumberOfDependents() <= result.brief.get()) {
      super.announceResult();
    }
  }

  @Override
  protected void set(V value) {
    super.set(value);
    if (!wasCancelled()) {
      result.succeed(value);
    }
  }

  @Override
  protected void setException(Throwable failure) {
    super.setException(failure);
    if (!wasCancelled()) {
      result.fail(failure);
    }
  }

  @Override
  protected void done() {
    super.done();
    withdraw = null;
    if (wasCancelled() && !hasOtherOutcome) {
      result.cancel(false);
    }
  }

  /** Comes before the result is completed, so that its dependents find the place free. */
  private void giveUp(boolean mayInterrupt) {
    Consumer<Runnable> ifQueued = isUnstarted() ? withdraw : null;
    hasOtherOutcome = true;
    try {
      if (cancelUnqueued(mayInterrupt) && ifQueued != null) {
        ifQueued.accept(this);
      }
    } catch (Throwable failure) {
      Uncaught.report(failure); // From a user's queue or hook. The result must still come.
    }
  }

  private final class Result extends CompletableFuture<V> {
    /**
     * Its dependents that run no user's code: callers in {@code get} or {@code join}, and
     * time-outs.
     */
    final AtomicInteger brief = new AtomicInteger();

    void succeed(V value) {
      super.complete(value);
    }

    /** Wraps the failure, as {@link CompletableFuture#supplyAsync} does. */
    void fail(Throwable failure) {
      Throwable wrapped = failure;
      try {
        if (!(failure instanceof CompletionException)) {
          wrapped = new CompletionException(failure);
        }
      } catch (Throwable noWrapper) {
        // The heap is full, or the failure's toString throws.
      }
      super.completeExceptionally(wrapped);
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      giveUp(mayInterrupt);
      return super.cancel(mayInterrupt);
    }

    @Override
    public boolean complete(V value) {
      giveUp(false);
      return super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
      requireNonNull(failure, "failure");
      giveUp(false);
      return super.completeExceptionally(failure);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public CompletableFuture<V> completeAsync(Supplier<? extends V> supplier, Executor executor) {
      whenComplete((value, failure) -> giveUp(false)); // It bypasses the methods above.
      return super.completeAsync(supplier, executor);
    }

    @Override
    public CompletableFuture<V> orTimeout(long timeout, TimeUnit unit) {
      CompletableFuture<V> self = super.orTimeout(timeout, unit);
      brief.incrementAndGet();
      return self;
    }

    @Override
    public CompletableFuture<V> completeOnTimeout(V value, long timeout, TimeUnit unit) {
      CompletableFuture<V> self = super.completeOnTimeout(value, timeout, unit);
      brief.incrementAndGet();
      return self;
    }

    @Override
    public void obtrudeValue(V value) {
      giveUp(false);
      super.obtrudeValue(value);
    }

    @Override
    public void obtrudeException(Throwable failure) {
      requireNonNull(failure, "failure");
      giveUp(false);
      super.obtrudeException(failure);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
      hurry();
      brief.incrementAndGet();
      try {
        return super.get();
      } finally {
        brief.decrementAndGet();
      }
    }

    @Override
    public V get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      hurry();
      brief.incrementAndGet();
      try {
        return super.get(timeout, unit);
      } finally {
        brief.decrementAndGet();
      }
    }

    @Override
    public V join() {
      hurry();
      brief.incrementAndGet();
      try {
        return super.join();
      } finally {
        brief.decrementAndGet();
      }
    }
  }
}
