package dev.millrace.engine;

import dev.millrace.engine.admission.GrowthPolicy;
import dev.millrace.engine.admission.QueueConfig;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.bound.WeightLimit;
import dev.millrace.engine.worker.RunState;
import dev.millrace.engine.worker.TaskRunner;
import dev.millrace.engine.worker.WorkerStarter;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import dev.millrace.queue.ForeignWorkQueue;
import dev.millrace.queue.WorkQueue;
import dev.millrace.time.TimeFormat;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes a pool's limits, and starts the threads that the new limits allow. */
public final class Resizer {
  private final RunState state;
  private final WorkerStarter starter;
  private final WorkQueue<Runnable> workQueue;
  private final Bound bound;
  private final GrowthPolicy growth;
  private final TaskRunner runner;
  private final OptimisticResize optimistic = new OptimisticResize();
  private final ReentrantLock lock = new ReentrantLock();

  // Both are written under the lock. With them, limits() sees a resize as one step, and never
  // waits.
  private volatile @Nullable PoolLimits beforeResize;
  private final AtomicLong resizes = new AtomicLong();

  Resizer(RunState state, QueueConfig queue, WorkerStarter starter, TaskRunner runner) {
    this.runner = runner;
    this.state = state;
    this.starter = starter;
    this.workQueue = queue.bound().queue();
    this.bound = queue.bound();
    this.growth = queue.growth();
  }

  /** Returns the limits on threads together with the queue's capacity and the other bounds. */
  public PoolLimits limits() {
    while (true) {
      long seen = resizes.get();
      PoolLimits before = beforeResize;
      if (before != null) {
        return before;
      }
      ThreadLimits limits = state.limits();
      int capacity = bound.capacity();
      PoolLimits present = withOtherBounds(limits.withCapacity(capacity));
      if (beforeResize == null && resizes.get() == seen) {
        return present;
      }
    }
  }

  private PoolLimits withOtherBounds(PoolLimits limits) {
    WeightLimit weight = bound.weight();
    return runner.timeBounds().addTo(weight == null ? limits : weight.addTo(limits));
  }

  /** Returns a new set of the limits that {@link #resize} can change. */
  public Set<Limit> changeableLimits() {
    Set<Limit> limits = EnumSet.of(Limit.CORE_THREADS, Limit.MAX_THREADS, Limit.KEEP_ALIVE);
    boolean queues = !(workQueue instanceof ForeignWorkQueue) && bound.capacity() > 0;
    if (queues) {
      limits.add(Limit.QUEUE_CAPACITY);
    }
    if (bound.weight() != null) {
      limits.add(Limit.QUEUE_WEIGHT);
    }
    if (runner.limiter() != null) {
      limits.add(Limit.INTERRUPT_AFTER);
      if (queues) {
        limits.add(Limit.SHED_LOAD);
        limits.add(Limit.REJECT_IF_WAIT_EXCEEDS);
        limits.add(Limit.EXPIRE_AFTER);
      }
    }
    return limits;
  }

  /** Changes the limits on threads in one step. The function may be called again. */
  public void changeThreadLimits(UnaryOperator<ThreadLimits> change) {
    ThreadLimits old = state.changeLimits(change);
    try {
      afterChange(old);
    } finally {
      // Asking a user's queue for its capacity could fail, and a setter leaves that as it is.
      runner
          .listener()
          .limitsChanged(
              old.withCapacity(0), change.apply(old).withCapacity(0), /* bySetter= */ true);
    }
  }

  /**
   * Changes all the limits, or else throws and changes none.
   *
   * @param newMax gives the new maximum from the present one, which a scheduler keeps
   */
  public void resize(PoolLimits wanted, IntUnaryOperator newMax) {
    OptimisticResize.Attempt attempt = optimistic.takeAttempt();
    ThreadLimits old;
    PoolLimits before;
    boolean wasFull;
    lock.lock();
    try {
      int capacity = bound.capacityBeforeChangeTo(wanted.queueCapacity());
      requireSameKind(capacity, wanted.queueCapacity());
      WeightLimit weight = requireWeigher(wanted);
      TimeBounds bounds = requirePossible(TimeBounds.of(wanted), capacity);
      wasFull = workQueue.size() >= Math.max(capacity, wanted.queueCapacity());
      beforeResize = limits();
      // The check is part of the change, which runs under the lock that the setters take.
      UnaryOperator<ThreadLimits> change =
          limits -> {
            if (attempt != null) {
              attempt.requireUnchanged(withOtherBounds(limits.withCapacity(capacity)));
            }
            return limits.with(wanted, newMax);
          };
      old = growThenShrink(capacity, wanted.queueCapacity(), change);
      before = withOtherBounds(old.withCapacity(capacity));
      if (weight != null) {
        weight.setMost(WeightLimit.of(wanted));
      }
      if (runner.limiter() != null) {
        runner.limiter().setBounds(bounds);
      }
    } finally {
      resizes.incrementAndGet();
      beforeResize = null;
      lock.unlock();
    }
    try {
      afterChange(old);
      // The next submit would start these threads, so the queued tasks need not wait for one.
      if (wasFull && growth.growsWhenQueueIsFull()) {
        startForQueuedTasks(wanted.maxThreads() - old.max(), ThreadLimits::max);
      }
    } finally {
      PoolLimits after = wanted.withThreads(wanted.coreThreads(), newMax.applyAsInt(old.max()));
      runner.listener().limitsChanged(before, after, /* bySetter= */ false);
    }
  }

  /**
   * Applies a function to the limits atomically, and returns its result.
   *
   * @param resize the pool's public method, which calls {@link #resize}
   */
  public PoolLimits update(UnaryOperator<PoolLimits> change, Consumer<PoolLimits> resize) {
    return optimistic.update(this::limitsBetweenResizes, change, resize);
  }

  /** During a resize, {@link #limits} may miss what a setter has done since the resize began. */
  private PoolLimits limitsBetweenResizes() {
    lock.lock();
    try {
      return limits();
    } finally {
      lock.unlock();
    }
  }

  /** In this order, no task is refused that both the old limits and the new would accept. */
  private ThreadLimits growThenShrink(
      int capacity, int wanted, UnaryOperator<ThreadLimits> change) {
    ThreadLimits unused = change.apply(state.limits()); // Throws before anything has changed.
    int larger = Math.max(capacity, wanted);
    int kept = capacity;
    changeCapacity(capacity, larger);
    try {
      ThreadLimits old = state.changeLimits(change);
      kept = wanted;
      return old;
    } finally {
      changeCapacity(larger, kept);
    }
  }

  private void changeCapacity(int from, int to) {
    if (from != to) {
      bound.setCapacity(to);
    }
  }

  private static void requireSameKind(int capacity, int wanted) {
    if ((wanted == 0) != (capacity == 0)) {
      throw WorkQueue.unchangeable(
          capacity, wanted, "0 is direct hand-off, which is chosen when a pool is built");
    }
  }

  private @Nullable WeightLimit requireWeigher(PoolLimits wanted) {
    if (bound.weight() == null && wanted.queueWeight().isPresent()) {
      throw new IllegalArgumentException(
          "This pool does not weigh its tasks: to set queueWeight while it runs, build it with one");
    }
    return bound.weight();
  }

  private TimeBounds requirePossible(TimeBounds bounds, int capacity) {
    if (bounds.isAnyOn() && runner.limiter() == null) {
      throw new IllegalArgumentException(
          "This pool does not track its tasks' times: to set shedLoad, rejectIfWaitExceeds,"
              + " expireAfter or interruptAfter while it runs, build it with timing()");
    }
    if (bounds.boundsWaiting() && capacity == 0) {
      throw new IllegalArgumentException(
          "shedLoad, rejectIfWaitExceeds and expireAfter need a queue, but queueCapacity is 0");
    }
    if (bounds.leaveNoRoomFor(workQueue.slackNanos())) {
      throw new IllegalArgumentException(
          "shedLoad, rejectIfWaitExceeds and expireAfter must be over twice the slack of "
              + TimeFormat.of(workQueue.slackNanos()));
    }
    if (runner.limiter() != null) {
      runner.limiter().prepareFor(bounds);
    }
    return bounds;
  }

  private void afterChange(ThreadLimits old) {
    bound.wakeSubmitters();
    startForQueuedTasks(
        growth.threadsBeforeWaiting(state.limits()) - growth.threadsBeforeWaiting(old),
        limits -> Math.min(growth.threadsBeforeWaiting(limits), bound.threadsNeeded(limits)));
  }

  private void startForQueuedTasks(int most, ToIntFunction<ThreadLimits> size) {
    int wanted = Math.min(most, workQueue.runnable());
    while (wanted > 0 && !workQueue.isEmpty() && starter.tryStart(size, null)) {
      wanted--;
    }
  }
}
