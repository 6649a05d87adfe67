package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Items by priority, highest first, and in order of arrival within one priority. There is a list
 * for each priority in use, so the cost follows their number and not that of the items.
 */
@SuppressWarnings({"JdkObsolete", "NonAtomicVolatileUpdate"}) // See the fields.
final class Levels<E> implements Items<E> {
  private final ToIntFunction<? super E> priorityOf;
  private final ReentrantLock lock = new ReentrantLock();

  /** None is empty. They are linked, since an array that fails to grow would lose its items. */
  @GuardedBy("lock")
  private final NavigableMap<Integer, Deque<E>> levels = new TreeMap<>();

  // These are written under the lock.
  private volatile long accepted;
  private volatile int size;
  private volatile int capacity;

  Levels(int capacity, ToIntFunction<? super E> priorityOf) {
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
      insert(priority, item, Deque::addLast);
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
      if (levels.isEmpty()) {
        return null;
      }
      E item = takeFirst();
      size--;
      return item;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public @Nullable E peek() {
    lock.lock();
    try {
      return levels.isEmpty() ? null : levels.lastEntry().getValue().getFirst();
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
      return levels.values().stream().map(Deque::getFirst).toList();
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
      for (int most = Math.min(limit, size); moved < most && !levels.isEmpty(); moved++) {
        E item = takeFirst();
        try {
          target.accept(item);
        } catch (Throwable refused) {
          insert(priorityOf.applyAsInt(item), item, Deque::addFirst);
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
  public Walk<E> cursor() {
    return cursorToPresentTail();
  }

  @Override
  public Walk<E> cursorToPresentTail() {
    Iterator<E> present = snapshot().iterator();
    return new Walk<>() {
      @Override
      public @Nullable E advance() {
        return present.hasNext() ? present.next() : null;
      }

      @Override
      public BooleanSupplier removerOf(E item) {
        return () -> remove(item);
      }
    };
  }

  private List<E> snapshot() {
    lock.lock();
    try {
      List<E> all = new ArrayList<>(size);
      levels.descendingMap().values().forEach(all::addAll);
      return all;
    } finally {
      lock.unlock();
    }
  }

  private boolean remove(E item) {
    Integer priority = priorityOf.applyAsInt(item);
    lock.lock();
    try {
      Deque<E> level = levels.get(priority);
      if (level == null || !level.removeFirstOccurrence(item)) {
        return false;
      }
      if (level.isEmpty()) {
        levels.remove(priority);
      }
      size--;
      return true;
    } finally {
      lock.unlock();
    }
  }

  @GuardedBy("lock")
  private void insert(Integer priority, E item, BiConsumer<Deque<E>, E> add) {
    Deque<E> level = levels.get(priority);
    if (level != null) {
      add.accept(level, item);
    } else {
      levels.put(priority, new LinkedList<>(List.of(item)));
    }
  }

  /** Allocates nothing, so that a full heap cannot cost it the item. */
  @GuardedBy("lock")
  private E takeFirst() {
    Integer highest = levels.lastKey();
    Deque<E> level = requireNonNull(levels.get(highest));
    E item = level.removeFirst();
    if (level.isEmpty()) {
      levels.remove(highest);
    }
    return item;
  }
}
