package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.queue.WaitingQueue;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A bounded, first-in-first-out {@link BlockingQueue} whose {@code offer} and {@code poll} take no
 * lock, and whose bound can change while it is in use. It stands in for a {@code
 * LinkedBlockingQueue} or an {@code ArrayBlockingQueue}, under a {@link MillraceExecutor} or
 * anywhere else. It does not accept {@code null}.
 *
 * <p>The bound is exact. Memory follows the items held, whatever the bound: about one reference an
 * item, or up to 256 for an item whose neighbours have all been removed from the middle.
 *
 * <p>Operations on one item, {@link #isEmpty} and {@link #setCapacity} are linearizable. The others
 * are exact while nothing else uses the queue, and weakly consistent otherwise:
 *
 * <ul>
 *   <li>{@link #size}, {@link #remainingCapacity} and {@link #capacity} may or may not reflect
 *       calls that overlap them.
 *   <li>Iterators, streams and {@code toArray} visit, in order and once each, the items that were
 *       present when they began, except perhaps those that have left since. They never throw {@link
 *       java.util.ConcurrentModificationException}.
 *   <li>Bulk operations, such as {@link #drainTo} and {@link #clear}, move one item at a time.
 * </ul>
 *
 * <p>Removals, drains and changes of capacity take a lock. An {@code offer} that finds the queue
 * full may wait for a removal or a shrink in progress, and a consumer waits for a drain.
 *
 * <p>Waiting consumers are woken newest first, and one of them may spin for some microseconds
 * before it parks. While other consumers take more than a million items a second, and take each as
 * soon as it arrives, a spare consumer may check the queue only every tenth of a millisecond. It
 * may also do so while they take more than 12 million items a second from a backlog. Waiting
 * producers are woken oldest first. In both cases a thread that has just arrived may go ahead of
 * them.
 *
 * <p>It is not {@code Serializable}. A {@link StackOverflowError} inside {@code offer}, or a pool's
 * {@code execute}, can leave the item queued and one consumer asleep until it is interrupted.
 *
 * @param <E> the type of the items
 */
@SuppressWarnings("exports") // A transitive JSpecify would be a dependency for every modular user.
public final class MillraceQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
  private final WaitingQueue<E> queue;

  /**
   * Creates an empty queue.
   *
   * @param capacity the most items it holds, from 1 to {@link Integer#MAX_VALUE}
   * @throws IllegalArgumentException if {@code capacity} is below 1
   */
  public MillraceQueue(int capacity) {
    this(new WaitingQueue<>(capacity));
  }

  MillraceQueue(WaitingQueue<E> queue) {
    this.queue = queue;
  }

  WaitingQueue<E> inner() {
    return queue;
  }

  /**
   * Returns the bound.
   *
   * @return the size at which the queue refuses items
   */
  public int capacity() {
    return queue.capacity();
  }

  /**
   * Changes the bound. Raising it wakes blocked producers. Lowering it below the present size loses
   * nothing: the queue refuses new items until it is below the new bound.
   *
   * @param capacity the new bound, from 1 to {@link Integer#MAX_VALUE}
   * @throws IllegalArgumentException if {@code capacity} is below 1
   */
  public void setCapacity(int capacity) {
    queue.setCapacity(capacity);
  }

  @Override
  public boolean offer(E item) {
    return queue.offer(item);
  }

  @Override
  public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
    return queue.offer(item, unit.toNanos(timeout));
  }

  @Override
  public void put(E item) throws InterruptedException {
    queue.put(item);
  }

  @Override
  public @Nullable E poll() {
    return queue.poll();
  }

  @Override
  public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
    return queue.poll(unit.toNanos(timeout));
  }

  @Override
  public E take() throws InterruptedException {
    return queue.take();
  }

  @Override
  public @Nullable E peek() {
    return queue.peek();
  }

  @Override
  public boolean isEmpty() {
    return queue.isEmpty();
  }

  @Override
  public int size() {
    return queue.size();
  }

  /** Returns how many more items fit. It is 0, never less, after a shrink below the size. */
  @Override
  public int remainingCapacity() {
    return Math.max(0, capacity() - size());
  }

  @Override
  public boolean contains(@Nullable Object item) {
    return item != null && queue.anyMatch(item::equals);
  }

  @Override
  public boolean remove(@Nullable Object item) {
    return item != null && queue.removeFirst(item::equals, Integer.MAX_VALUE) != null;
  }

  @Override
  public boolean removeIf(Predicate<? super E> filter) {
    return queue.removeAll(requireNonNull(filter, "filter"), item -> {});
  }

  @Override
  public boolean removeAll(Collection<?> items) {
    return removeIf(items::contains);
  }

  @Override
  public boolean retainAll(Collection<?> items) {
    return removeIf(Predicate.not(items::contains));
  }

  /** Removes the items that are present now. It ends however fast others add more. */
  @Override
  public void clear() {
    queue.drainTo(item -> {}, Integer.MAX_VALUE);
  }

  /** Moves every item to {@code target}, as {@link #drainTo(Collection, int)} describes. */
  @Override
  public int drainTo(Collection<? super E> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  /**
   * Moves the items that are present now to {@code target}, oldest first. If the target throws, the
   * item that it refused stays at the head of this queue.
   *
   * <p>Consumers wait, uninterruptibly, while the target's {@code add} runs, so it should not
   * block. It may read this queue and add to it.
   *
   * @throws IllegalStateException if the target's {@code add} polls or drains this queue
   */
  @Override
  public int drainTo(Collection<? super E> target, int maxItems) {
    if (requireNonNull(target, "target") == this) {
      throw new IllegalArgumentException("A queue cannot be drained into itself");
    }
    return queue.drainTo(target::add, maxItems);
  }

  /** Returns a weakly consistent iterator, oldest item first, that supports {@code remove}. */
  @Override
  public Iterator<E> iterator() {
    return queue.iterator(item -> {});
  }

  /** Returns a weakly consistent spliterator: ordered, concurrent and without nulls. */
  @Override
  public Spliterator<E> spliterator() {
    return Spliterators.spliterator(
        this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
  }
}
