package dev.millrace.timer;

import static java.util.Objects.requireNonNull;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler's {@code getQueue()} returns. It counts and shows every timer, in no particular
 * order, but {@code poll} and {@code take} return only those that are due. It accepts only a {@link
 * RunnableScheduledFuture}.
 */
public final class TimerQueueView extends AbstractQueue<Runnable>
    implements BlockingQueue<Runnable> {
  private final TimerQueue timers;

  /** Makes a view. */
  public TimerQueueView(TimerQueue timers) {
    this.timers = timers;
  }

  @Override
  public boolean offer(Runnable task) {
    return timers.offer(timers.entryFor(requireNonNull(task, "task")));
  }

  @Override
  public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
    long nanos = unit.toNanos(timeout);
    return offer(task) || (nanos > 0 && timers.producers().await(() -> offer(task), true, nanos));
  }

  @Override
  public void put(Runnable task) throws InterruptedException {
    if (!offer(task)) {
      timers.producers().await(() -> offer(task), false, 0);
    }
  }

  @Override
  public @Nullable Runnable poll() {
    return timers.poll();
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return timers.poll(unit.toNanos(timeout));
  }

  @Override
  public Runnable take() throws InterruptedException {
    return timers.take();
  }

  @Override
  public @Nullable Runnable peek() {
    return timers.peek();
  }

  @Override
  public int size() {
    return timers.size();
  }

  @Override
  public int remainingCapacity() {
    int capacity = timers.capacity();
    return capacity == Integer.MAX_VALUE ? capacity : Math.max(0, capacity - size());
  }

  @Override
  public boolean contains(@Nullable Object task) {
    return task != null && timers.contains(task);
  }

  @Override
  public boolean remove(@Nullable Object task) {
    return task != null && timers.removeTask(task);
  }

  @Override
  public boolean removeIf(Predicate<? super Runnable> filter) {
    return timers.removeIf(requireNonNull(filter, "filter"), task -> {});
  }

  @Override
  public void clear() {
    timers.drain();
  }

  @Override
  public int drainTo(Collection<? super Runnable> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super Runnable> target, int maxTasks) {
    if (requireNonNull(target, "target") == this) {
      throw new IllegalArgumentException("A queue cannot be drained into itself");
    }
    return timers.drainDueTo(target::add, maxTasks);
  }

  @Override
  public Iterator<Runnable> iterator() {
    Iterator<Map.Entry<TimerEntry, Runnable>> present = timers.snapshot().iterator();
    return new Iterator<>() {
      private Map.@Nullable Entry<TimerEntry, Runnable> last;

      @Override
      public boolean hasNext() {
        return present.hasNext();
      }

      @Override
      public Runnable next() {
        last = present.next();
        return last.getValue();
      }

      @Override
      public void remove() {
        if (last == null) {
          throw new IllegalStateException("remove() must follow next()");
        }
        if (!timers.remove(last.getKey())) {
          timers.removeTask(last.getValue()); // A periodic task may be back, in a new entry.
        }
        last = null;
      }
    };
  }

  @Override
  public Spliterator<Runnable> spliterator() {
    return Spliterators.spliterator(this, Spliterator.NONNULL | Spliterator.CONCURRENT);
  }
}
