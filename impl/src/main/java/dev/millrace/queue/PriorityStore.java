package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Items by priority, highest first, and in order of arrival within one priority. They form one
 * ring, with an index of where each priority ends. So adding costs by the number of priorities in
 * use, and not by that of the items.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See the fields.
final class PriorityStore<E> implements ItemStore<E> {
  /** A search holds the lock for at most so many items at a time. */
  private static final int LONGEST_BATCH = 256;

  private final ToIntFunction<? super E> priorityOf;
  private final ReentrantLock lock = new ReentrantLock();

  /** It is linked, since an array that fails to grow would lose its items. */
  @GuardedBy("lock")
  private final PriorityNode<E> ring = new PriorityNode<>(0, null);

  /** The last node of each priority that has any. */
  @GuardedBy("lock")
  private final NavigableMap<Integer, PriorityNode<E>> lasts = new TreeMap<>();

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
    Integer priority = priorityOf.applyAsInt(item);
    lock.lock();
    try {
      if (!hasRoom()) {
        return false;
      }
      PriorityNode<E> node = new PriorityNode<>(priority, item);
      PriorityNode<E> last = lasts.put(priority, node); // Nothing after this may run out of memory.
      node.linkAfter(last != null ? last : lastAbove(priority));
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
      size--;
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
  public long accepted() {
    return accepted;
  }

  @Override
  public List<E> heads() {
    lock.lock();
    try {
      List<E> heads = new ArrayList<>();
      PriorityNode<E> first = ring.next();
      for (PriorityNode<E> last : lasts.descendingMap().values()) {
        heads.add(requireNonNull(first.item));
        first = last.next();
      }
      return heads;
    } finally {
      lock.unlock();
    }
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
          lasts.putIfAbsent(first.priority, first);
          first.linkAfter(lastAbove(first.priority));
          throw refused;
        }
        size--;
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
      size--;
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Returns the node behind which the items of a priority begin. It allocates nothing. */
  @GuardedBy("lock")
  private PriorityNode<E> lastAbove(Integer priority) {
    Integer higher = lasts.higherKey(priority);
    return higher == null ? ring : requireNonNull(lasts.get(higher));
  }

  /** Allocates nothing, so that a full heap cannot cost a consumer its item. */
  @GuardedBy("lock")
  private void unlink(PriorityNode<E> node) {
    if (!node.next().holdsItemOf(node.priority)) {
      if (node.previous().holdsItemOf(node.priority)) {
        lasts.replace(node.priority, node.previous());
      } else {
        lasts.remove(node.priority);
      }
    }
    node.unlink();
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
          node = lastAbove(node.priority).next();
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
