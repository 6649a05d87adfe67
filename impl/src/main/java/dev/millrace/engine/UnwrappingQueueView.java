package dev.millrace.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.admission.Admission;
import dev.millrace.engine.bound.Bound;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.Job;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What {@code getQueue()} returns in a pool that queues jobs: a live view of the submitted objects.
 * Adding to it submits a task, except that a refusal does not call the rejection handler.
 */
public final class UnwrappingQueueView extends AbstractQueue<Runnable>
    implements BlockingQueue<Runnable> {
  private final WaitingQueue<Runnable> entries;
  private final Bound bound;
  private final Admission admission;
  private final UnaryOperator<Runnable> toEntry;
  private final UnaryOperator<Runnable> forTaker;

  /**
   * Makes a view, in which {@code toEntry} wraps each task that is added, and {@code forTaker}
   * unwraps each that is taken.
   */
  public UnwrappingQueueView(
      WaitingQueue<Runnable> entries,
      Bound bound,
      Admission admission,
      UnaryOperator<Runnable> toEntry,
      UnaryOperator<Runnable> forTaker) {
    this.entries = entries;
    this.bound = bound;
    this.admission = admission;
    this.toEntry = toEntry;
    this.forTaker = forTaker;
  }

  @Override
  public boolean offer(Runnable task) {
    return admission.admit(entryFor(task)).isAccepted();
  }

  @Override
  public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
    return admission.admit(entryFor(task), unit.toNanos(timeout)).isAccepted();
  }

  @Override
  public void put(Runnable task) throws InterruptedException {
    if (!offer(task, Long.MAX_VALUE, NANOSECONDS)) {
      throw new RejectedExecutionException(
          "No room can come: the pool has shut down, or all its workers are waiting for room");
    }
  }

  @Override
  public @Nullable Runnable poll() {
    return taken(entries.poll());
  }

  @Override
  public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return taken(entries.poll(unit.toNanos(timeout)));
  }

  @Override
  public Runnable take() throws InterruptedException {
    return requireNonNull(taken(entries.take()));
  }

  @Override
  public @Nullable Runnable peek() {
    Runnable entry = entries.peek();
    return entry == null ? null : Job.submitted(entry);
  }

  @Override
  public boolean isEmpty() {
    return entries.isEmpty();
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public int remainingCapacity() {
    return Math.max(0, bound.capacity() - size());
  }

  @Override
  public boolean contains(@Nullable Object task) {
    return task != null && entries.anyMatch(entry -> task.equals(Job.submitted(entry)));
  }

  @Override
  public boolean remove(@Nullable Object task) {
    return task != null
        && taken(entries.removeFirst(entry -> task.equals(Job.submitted(entry)), Integer.MAX_VALUE))
            != null;
  }

  @Override
  public boolean removeIf(Predicate<? super Runnable> filter) {
    requireNonNull(filter, "filter");
    return entries.removeAll(entry -> filter.test(Job.submitted(entry)), bound::removed);
  }

  @Override
  public boolean removeAll(Collection<?> tasks) {
    return removeIf(tasks::contains);
  }

  @Override
  public boolean retainAll(Collection<?> tasks) {
    return removeIf(Predicate.not(tasks::contains));
  }

  @Override
  public void clear() {
    drain(task -> {}, Integer.MAX_VALUE);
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
    return drain(target::add, maxTasks);
  }

  @Override
  public Iterator<Runnable> iterator() {
    Iterator<Runnable> all = entries.iterator(bound::removed);
    return new Iterator<>() {

      @Override
      public boolean hasNext() {
        return all.hasNext();
      }

      @Override
      public Runnable next() {
        return Job.submitted(all.next());
      }

      @Override
      public void remove() {
        all.remove();
      }
    };
  }

  @Override
  public Spliterator<Runnable> spliterator() {
    return Spliterators.spliterator(
        this, Spliterator.NONNULL | Spliterator.CONCURRENT | Spliterator.ORDERED);
  }

  private Runnable entryFor(Runnable task) {
    return toEntry.apply(requireNonNull(task, "task"));
  }

  private @Nullable Runnable taken(@Nullable Runnable entry) {
    if (entry == null) {
      return null;
    }
    bound.removed(entry);
    return forTaker.apply(entry);
  }

  private int drain(Consumer<Runnable> target, int limit) {
    Consumer<Runnable> handOver =
        entry -> {
          target.accept(forTaker.apply(entry));
          bound.removed(entry);
        };
    return bound.draining(() -> entries.drainTo(handOver, limit));
  }
}
