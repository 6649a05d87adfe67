package dev.millrace.queue;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Uncaught;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's own queue. Workers get tasks only from {@code take} and the timed {@code poll}, because
 * those are the methods that subclasses override.
 */
public final class ForeignWorkQueue implements WorkQueue<Runnable> {

  private final BlockingQueue<Runnable> queue;
  private final LongAdder accepted = new LongAdder();

  private final ForeignCapacity capacity;

  /** Uses the queue through the calls that the JDK's pool would make. */
  public ForeignWorkQueue(BlockingQueue<Runnable> queue) {
    this.queue = queue;
    this.capacity = new ForeignCapacity(queue);
  }

  private String queueType() {
    return queue.getClass().getName();
  }

  @Override
  public boolean offer(Runnable task) {
    if (!queue.offer(task)) {
      return false;
    }
    try {
      accepted.increment();
    } catch (OutOfMemoryError heapIsFull) {
      // The task is queued, so its submitter must not be told otherwise.
    }
    return true;
  }

  @Override
  public @Nullable Runnable poll() {
    return queue.poll();
  }

  @Override
  public @Nullable Runnable awaitItem(boolean timed, long nanos) throws InterruptedException {
    return timed ? queue.poll(nanos, NANOSECONDS) : queue.take();
  }

  @Override
  public @Nullable Runnable removeFirst(Predicate<? super Runnable> filter, int mostVisits) {
    Runnable first = queue.peek();
    if (first == null || (filter.test(first) && withdraw(first))) {
      return first;
    }
    Iterator<Runnable> tasks = mostVisits == 1 ? Collections.emptyIterator() : queue.iterator();
    try {
      for (int visits = 0; visits < mostVisits && tasks.hasNext(); visits++) {
        Runnable task = tasks.next();
        if (filter.test(task) && withdraw(task)) {
          return task;
        }
      }
    } catch (ConcurrentModificationException failFastIterator) {
      // The task stays, which costs only its place.
    }
    return null;
  }

  @Override
  public boolean withdraw(Runnable task) {
    // The matcher fails on a queue that wraps its entries, or that calls equals on the entry
    // instead.
    return removeByIdentity(task)
        || ((comparesByIdentity(task) || holds(task)) && queue.remove(task));
  }

  @Override
  public List<Runnable> takeAll() {
    List<Runnable> tasks = new ArrayList<>();
    queue.drainTo(tasks);
    if (queue.isEmpty()) {
      return tasks;
    }
    // A delay queue does not drain the tasks that are not yet due.
    for (Runnable task : queue.toArray(new Runnable[0])) {
      try {
        if (withdraw(task)) {
          tasks.add(task);
        }
      } catch (Throwable failure) {
        Uncaught.report(failure); // The tasks that have been taken must not be lost.
      }
    }
    return tasks;
  }

  @Override
  public boolean isEmpty() {
    return queue.isEmpty();
  }

  /** One worker is enough for tasks that are not yet due. */
  @Override
  public boolean needsMoreThan(int workers) {
    if (workers > 0 && (Object) queue instanceof DelayQueue<?> timers) {
      Delayed first = timers.peek();
      return first != null && first.getDelay(NANOSECONDS) <= 0;
    }
    return !queue.isEmpty();
  }

  @Override
  public long accepted() {
    return accepted.sum();
  }

  @Override
  public List<Runnable> heads() {
    return Stream.ofNullable(queue.peek()).toList();
  }

  @Override
  public int size() {
    return queue.size();
  }

  @Override
  public Stream<Runnable> glance() {
    boolean delays = (Object) queue instanceof DelayQueue<?>;
    return Arrays.stream(queue.toArray(new Runnable[0]))
        .filter(task -> !delays || ((Delayed) task).getDelay(NANOSECONDS) <= 0);
  }

  @Override
  public int capacity() {
    return capacity.read();
  }

  /**
   * A resize that repeats the last capacity read must succeed, even if the queue now reports
   * another.
   */
  @Override
  public int capacityBeforeChangeTo(int wanted) {
    int present = wanted == capacity.lastRead() ? wanted : capacity.read();
    if (present != wanted) {
      throw WorkQueue.unchangeable(
          present, wanted, "the queue is a " + queueType() + ", not a MillraceQueue");
    }
    return present;
  }

  @Override
  public void setCapacity(int capacity) {
    throw new UnsupportedOperationException(queueType());
  }

  @Override
  public boolean isOverfull() {
    return false;
  }

  @Override
  public @Nullable ProducerWaiters producers() {
    return null;
  }

  @SuppressWarnings("CollectionIncompatibleType") // The matcher is not a task, but equals one.
  private boolean removeByIdentity(Runnable task) {
    try {
      return queue.remove(new IdentityMatcher(task));
    } catch (ClassCastException refusedType) {
      return false;
    }
  }

  /** A class that compares by value overrides {@code hashCode}. */
  private static boolean comparesByIdentity(Runnable task) {
    return task.hashCode() == System.identityHashCode(task);
  }

  private boolean holds(Runnable task) {
    return Arrays.stream(queue.toArray()).anyMatch(queued -> queued == task);
  }

  /**
   * {@code remove} calls {@code equals} on its argument, so passing this makes it compare by
   * identity.
   */
  private record IdentityMatcher(Runnable task) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other == task;
    }

    @Override
    public int hashCode() {
      return task.hashCode();
    }
  }
}
