package dev.millrace.task;

import static java.util.Objects.requireNonNull;

import dev.millrace.policy.Droppable;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds the future of a submitted task. Usually the task is its own future. But {@code invokeAny}
 * and {@link ExecutorCompletionService} ask the pool for a future, hide it in a wrapper, and at
 * once execute the wrapper on the same thread. That is the only chance to link the wrapper to the
 * future.
 */
public final class FutureLinks implements Jobs {
  /** A power of two, so that callers on many cores seldom meet at one map's lock. */
  private static final int STRIPES =
      Math.min(32, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()));

  /**
   * The future that this thread is about to execute, or a weak reference to it. The JDK's code lies
   * between {@code newTaskFor} and {@code execute}, and passes on nothing of ours. A thread must
   * not keep one for ever, or it would keep the pool's class loader too.
   */
  private static final ThreadLocal<@Nullable Object> LAST_CREATED = new ThreadLocal<>();

  /** A wrapper keeps its future alive, so nothing here needs to. A map is made on first use. */
  private final AtomicReferenceArray<@Nullable Map<Runnable, WeakReference<PoolFuture<?>>>> hidden =
      new AtomicReferenceArray<>(STRIPES);

  private final boolean subclassed;

  /**
   * Makes the links of one pool.
   *
   * @param subclassed whether users' code may stand between {@code newTaskFor} and {@code execute}.
   *     If not, each new future is at once executed or cancelled by the thread that created it
   */
  public FutureLinks(boolean subclassed) {
    this.subclassed = subclassed;
  }

  /** Records a future that this thread is about to execute. */
  public void futureCreated(PoolFuture<?> future) {
    LAST_CREATED.set(subclassed ? new WeakReference<>(future) : future);
  }

  /** Forgets a future that will not be executed, as when {@code invokeAll} has run out of time. */
  static void forget(Future<?> future) {
    try {
      if (LAST_CREATED.get() == future) {
        LAST_CREATED.set(null);
      }
    } catch (OutOfMemoryError heapIsFull) {
      // Only a thread's first read allocates, and such a thread has nothing to forget.
    }
  }

  /** If the task is a wrapper, links it to the future that this thread last created. */
  public void taskSubmitted(Runnable task) {
    Object created = LAST_CREATED.get();
    if (created != null) {
      LAST_CREATED.set(null);
      Runnable bare = AgentWrappers.unwrap(task);
      if (isWrapper(bare)) {
        link(
            bare,
            (PoolFuture<?>) (created instanceof WeakReference<?> weak ? weak.get() : created));
      }
    }
  }

  /** Whether a task that is passed to {@code execute} could be, or hide, a new future. */
  boolean mayHoldNewFuture(Runnable task) {
    return task instanceof FutureTask<?> || subclassed;
  }

  /** A future that is done already was left over from an earlier call. */
  private void link(Runnable wrapper, @Nullable PoolFuture<?> future) {
    if (future != null && !future.hasEnded()) {
      int stripe = stripeOf(wrapper);
      if (hidden.get(stripe) == null) {
        hidden.compareAndSet(stripe, null, Collections.synchronizedMap(new WeakHashMap<>()));
      }
      requireNonNull(hidden.get(stripe)).put(wrapper, new WeakReference<>(future));
    }
  }

  /** Uses high bits of the hash, since each map uses the low ones. */
  private static int stripeOf(Runnable wrapper) {
    return (System.identityHashCode(wrapper) >>> 20) & (STRIPES - 1);
  }

  /** Returns the pool's future that the task is, or the future that it is known to hide. */
  public @Nullable PoolFuture<?> futureOf(Runnable submitted) {
    Runnable task = AgentWrappers.unwrap(submitted);
    if (task instanceof PoolFuture<?> own) {
      return own;
    }
    Map<Runnable, WeakReference<PoolFuture<?>>> links =
        isWrapper(task) ? hidden.get(stripeOf(task)) : null;
    WeakReference<PoolFuture<?>> link = links == null ? null : links.get(task);
    return link == null ? null : link.get();
  }

  @Override
  public Job of(Runnable entry) {
    return entry instanceof Job job ? job : Job.of(entry, futureOf(entry));
  }

  @Override
  public boolean mayHaveCaller(Runnable entry) {
    return entry instanceof Job
        || entry instanceof Future<?>
        || entry instanceof Droppable
        || entry instanceof JobHolder
        || AgentWrappers.mayBeWrapper(entry);
  }

  /** Whether a task is the wrapper in which a completion service hides a future. */
  public static boolean isWrapper(Runnable task) {
    return task instanceof FutureTask<?>
        && !(task instanceof PoolFuture<?>)
        && task.getClass().getNestHost() == ExecutorCompletionService.class;
  }
}
