package dev.millrace.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Items by priority, highest first, and in order of arrival within one priority. They form one
 * ring, with an index of where each priority ends. So adding an item, or counting those ahead of
 * it, costs by the logarithm of the number of priorities in use. A second ring, in order of
 * arrival, gives the oldest item at once.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See the fields.
final class PriorityStore<E> implements ItemStore<E> {
  /** A search holds the lock for at most so many items at a time. */
  private static final int LONGEST_BATCH = 256;

  private final ToIntFunction<? super E> priorityOf;
  private final ReentrantLock lock = new ReentrantLock();

  /** It is linked, since an array that fails to grow would lose its items. */
  @GuardedBy("lock")
  private final PriorityNode<E> ring = PriorityNode.emptyRing();

  @GuardedBy("lock")
  private final PriorityIndex<E> levels = new PriorityIndex<>();

  /** True during an edit of the index, and so after one that has overflowed the stack. */
  @GuardedBy("lock")
  private boolean damaged;

  // These are written under the lock.
  private volatile long accepted;
  private volatile int size;
  private volatile int capacity;

  PriorityStore(int capacity, ToIntFunction<? super E> priorityOf) {
    this.capacity = capacity;
    this.priorityOf = priorityOf;
  }

  @Override
  public boolean offer(E item) {
    return add(item, null);
  }

  @Override
  public boolean offer(E item, Consumer<BooleanSupplier> removers) {
    return add(item, removers);
  }

  private boolean add(E item, @Nullable Consumer<BooleanSupplier> removers) {
    int priority = priorityOf.applyAsInt(item);
    lock.lock();
    try {
      if (!hasRoom()) {
        return false;
      }
      PriorityLevel<E> level = levels().find(priority);
      PriorityNode<E> node =
          new PriorityNode<>(level == null ? new PriorityLevel<>(priority) : level, item);
      if (removers != null) {
        removers.accept(() -> remove(node));
      }
      // Nothing after this may run out of memory.
      PriorityNode<E> before = node.level.last != null ? node.level.last : lastAbove(priority);
      addToIndex(node.level);
      node.linkAfter(before);
      node.linkAsNewest(ring);
      node.level.last = node;
      accepted++;
      size++;
      return true;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public @Nullable E poll() {
    if (!hasItems()) {
      return null;
    }
    lock.lock();
    try {
      if (!ring.isLinked()) {
        return null;
      }
      PriorityNode<E> first = ring.next();
      unlink(first);
      release(first);
      return first.item;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public @Nullable E peek() {
    lock.lock();
    try {
      return ring.next().item;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean hasItems() {
    return size > 0;
  }

  @Override
  public boolean hasRoom() {
    return size < capacity;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int countAhead(E item) {
    int priority = priorityOf.applyAsInt(item);
    lock.lock();
    try {
      return size - levels().countItemsBelow(priority);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public @Nullable E pollLastBehind(E item, Predicate<? super E> filter) {
    int priority = priorityOf.applyAsInt(item);
    lock.lock();
    try {
      PriorityNode<E> last = ring.previous();
      if (last == ring
          || last.level.priority >= priority
          || !filter.test(requireNonNull(last.item))) {
        return null;
      }
      unlink(last);
      release(last);
      return last.item;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public long accepted() {
    return accepted;
  }

  @Override
  public List<E> heads() {
    lock.lock();
    try {
      E oldest = ring.newer().item;
      return oldest == null ? List.of() : List.of(oldest);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Stream<E> glance() {
    return glanceAlong(PriorityNode::next);
  }

  @Override
  public Stream<E> glanceFromBack() {
    return glanceAlong(PriorityNode::previous);
  }

  /**
   * The links are read in a race, so a new node may show none yet, and one that has left links to
   * itself. The walk then goes back to its start.
   */
  @SuppressWarnings("GuardedBy")
  private Stream<E> glanceAlong(UnaryOperator<PriorityNode<E>> link) {
    int most = size;
    return Stream.iterate(
            link.apply(ring),
            node -> node != ring,
            node -> {
              PriorityNode<E> next = link.apply(node);
              return next == node || next == null ? link.apply(ring) : next;
            })
        .limit(most)
        .flatMap(node -> Stream.ofNullable(node.item));
  }

  /** The link is read in a race, but is as new as {@code size}, and a node's item is final. */
  @Override
  @SuppressWarnings("GuardedBy")
  public Stream<E> glanceAtHeads() {
    return hasItems() ? Stream.ofNullable(ring.newer().item) : Stream.empty();
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int capacity) {
    lock.lock();
    try {
      this.capacity = capacity;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public int drainTo(Consumer<? super E> target, int limit) {
    lock.lock();
    try {
      int moved = 0;
      for (int most = Math.min(limit, size); moved < most && ring.isLinked(); moved++) {
        PriorityNode<E> first = ring.next();
        unlink(first);
        try {
          target.accept(requireNonNull(first.item));
        } catch (Throwable refused) {
          putBack(first);
          throw refused;
        }
        release(first);
      }
      return moved;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public ItemCursor<E> cursor() {
    return new BatchedCursor(1);
  }

  @Override
  public ItemCursor<E> cursorToPresentTail() {
    return new BatchedCursor(Integer.MAX_VALUE);
  }

  private boolean remove(PriorityNode<E> node) {
    lock.lock();
    try {
      if (!node.isLinked()) {
        return false;
      }
      unlink(node);
      release(node);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Returns the index, which it first rebuilds from the ring if that is needed. */
  @GuardedBy("lock")
  private PriorityIndex<E> levels() {
    if (damaged) {
      levels.clear();
      for (PriorityNode<E> node = ring.next(); node != ring; node = node.next()) {
        node.level.reset();
      }
      for (PriorityNode<E> node = ring.next(); node != ring; node = node.next()) {
        levels.addItem(node.level);
      }
      damaged = false;
    }
    return levels;
  }

  @GuardedBy("lock")
  private void addToIndex(PriorityLevel<E> level) {
    PriorityIndex<E> index = levels();
    damaged = true;
    index.addItem(level);
    damaged = false;
  }

  /** Returns the node behind which the items of a priority begin. It allocates nothing. */
  @GuardedBy("lock")
  private PriorityNode<E> lastAbove(int priority) {
    PriorityLevel<E> above = levels().above(priority);
    return above == null ? ring : requireNonNull(above.last);
  }

  /**
   * Takes a node out of the order of leaving. {@link #release} or {@link #putBack} must follow.
   * None of them allocates, so that a full heap cannot cost a consumer its item.
   */
  @GuardedBy("lock")
  private void unlink(PriorityNode<E> node) {
    PriorityLevel<E> level = node.level;
    PriorityIndex<E> index = levels();
    damaged = true;
    index.removeItem(level, /* isHighest= */ node.previous() == ring);
    damaged = false;
    if (level.last == node) {
      level.last = level.size == 0 ? null : node.previous();
    }
    node.unlink();
  }

  @GuardedBy("lock")
  private void release(PriorityNode<E> node) {
    node.unlinkFromArrivals();
    size--;
  }

  /** Makes a node the first of its priority again. The drain's target may have added others. */
  @GuardedBy("lock")
  private void putBack(PriorityNode<E> node) {
    node.level = requireNonNullElse(levels().find(node.level.priority), node.level);
    addToIndex(node.level);
    node.linkAfter(lastAbove(node.level.priority));
    if (node.level.last == null) {
      node.level.last = node;
    }
  }

  /** Copies nodes in growing batches, so that its user's code runs with no lock held. */
  private final class BatchedCursor implements ItemCursor<E> {
    private final List<PriorityNode<E>> batch = new ArrayList<>();
    private int visited;

    /**
     * The node after the batch. If it has left, the walk goes back to the start of its priority.
     */
    private @Nullable PriorityNode<E> following;

    BatchedCursor(int firstBatch) {
      copyBatch(firstBatch);
    }

    @Override
    public @Nullable E advance() {
      if (visited == batch.size() && following != null) {
        copyBatch(Math.min(2 * visited, LONGEST_BATCH));
      }
      return visited < batch.size() ? batch.get(visited++).item : null;
    }

    @Override
    public BooleanSupplier removerOf(E item) {
      PriorityNode<E> node = batch.get(visited - 1);
      return () -> remove(node);
    }

    private void copyBatch(int most) {
      batch.clear();
      visited = 0;
      lock.lock();
      try {
        PriorityNode<E> node = following == null ? ring.next() : following;
        if (node != ring && !node.isLinked()) {
          node = lastAbove(node.level.priority).next();
        }
        for (; node != ring && batch.size() < most; node = node.next()) {
          batch.add(node);
        }
        following = node == ring ? null : node;
      } finally {
        lock.unlock();
      }
    }
  }
}
