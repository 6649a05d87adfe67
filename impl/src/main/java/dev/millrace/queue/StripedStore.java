package dev.millrace.queue;

import dev.millrace.concurrent.Padding;
import dev.millrace.concurrent.Parking;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One queue, or <i>stripe</i>, for each worker. A worker adds to its own stripe and takes from it,
 * and uses the others only when its own is full or empty. So busy workers share no cache line.
 *
 * <p>The capacity is divided among the stripes, so it needs no shared counter. An item never moves
 * between stripes, so checking each in turn finds any item that is present throughout.
 */
final class StripedStore<E> implements ItemStore<E> {
  private final FifoStore<E>[] stripes;
  private final AtomicIntegerArray workersIn;
  private final ReentrantLock resizing = new ReentrantLock();

  @SuppressWarnings("ThreadLocalUsage") // Each pool needs its own, to know only its own workers.
  private final ThreadLocal<@Nullable WorkerStripe> workerStripes = new ThreadLocal<>();

  // Both are written under the lock.
  private volatile int capacity;

  /**
   * True while a shrink has left some stripe above its share. Room in another stripe then does not
   * mean that the whole store has room.
   */
  private volatile boolean uneven;

  private static final class WorkerStripe extends Padding {
    final int stripe;
    int polls;

    WorkerStripe(int stripe) {
      this.stripe = stripe;
    }
  }

  @SuppressWarnings("unchecked") // The array never leaves this class.
  StripedStore(int count, int capacity, int segmentLength, Parking parking) {
    this.capacity = capacity;
    this.workersIn = new AtomicIntegerArray(count);
    this.stripes = (FifoStore<E>[]) new FifoStore<?>[count];
    Arrays.setAll(stripes, stripe -> new FifoStore<E>(shareOf(stripe), segmentLength, parking));
  }

  @Override
  public Head join() {
    while (true) {
      int emptiest = 0;
      int fewest = Integer.MAX_VALUE;
      for (int stripe = 0; stripe < stripes.length; stripe++) {
        int workers = workersIn.get(stripe);
        if (workers < fewest) {
          emptiest = stripe;
          fewest = workers;
        }
      }
      if (workersIn.compareAndSet(emptiest, fewest, fewest + 1)) {
        workerStripes.set(new WorkerStripe(emptiest));
        return stripes[emptiest].join();
      }
    }
  }

  /** Neither 8 nor 1,024 did clearly better on {@code kinds.stealing}. */
  @Override
  public int mostInARow() {
    return 63;
  }

  @Override
  public void leave() {
    WorkerStripe own = workerStripes.get();
    if (own != null) {
      workerStripes.remove();
      workersIn.decrementAndGet(own.stripe);
    }
  }

  @Override
  public boolean offer(E item) {
    int home = homeOf(workerStripes.get());
    return (!uneven && stripes[home].offer(item)) || offerSlowly(to -> to.offer(item), home);
  }

  @Override
  public boolean offer(E item, Consumer<BooleanSupplier> removers) {
    int home = homeOf(workerStripes.get());
    Predicate<FifoStore<E>> offer = to -> to.offer(item, removers);
    return (!uneven && offer.test(stripes[home])) || offerSlowly(offer, home);
  }

  private boolean offerSlowly(Predicate<FifoStore<E>> offer, int home) {
    return uneven ? offerAfterShrink(offer, home) : offerToAny(offer, home);
  }

  /**
   * A worker takes most items directly from its own stripe, and calls this every so often. Each
   * call starts at another stripe. Otherwise a task that keeps submitting itself could starve the
   * stripe of a blocked worker.
   */
  @Override
  public @Nullable E poll() {
    WorkerStripe own = workerStripes.get();
    int first =
        own != null ? Math.floorMod(own.stripe + own.polls++, stripes.length) : homeOf(null);
    E item = stripes[first].poll();
    for (int step = 1; item == null && step < stripes.length; step++) {
      item = stripes[(first + step) % stripes.length].poll();
    }
    return item;
  }

  @Override
  public @Nullable E peek() {
    int home = homeOf(workerStripes.get());
    E item = null;
    for (int step = 0; item == null && step < stripes.length; step++) {
      item = stripes[(home + step) % stripes.length].peek();
    }
    return item;
  }

  @Override
  public boolean hasItems() {
    return any(FifoStore::hasItems);
  }

  @Override
  public boolean hasRoom() {
    return uneven ? size() < capacity : any(FifoStore::hasRoom);
  }

  @Override
  public int size() {
    return (int) Math.min(sum(FifoStore::size), Integer.MAX_VALUE);
  }

  @Override
  public long accepted() {
    return sum(FifoStore::accepted);
  }

  @Override
  public List<E> heads() {
    return Arrays.stream(stripes).flatMap(stripe -> stripe.heads().stream()).toList();
  }

  @Override
  public Stream<E> glance() {
    return Arrays.stream(stripes).flatMap(FifoStore::glance);
  }

  @Override
  public Stream<E> glanceAtHeads() {
    return Arrays.stream(stripes).flatMap(FifoStore::glanceAtHeads);
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int capacity) {
    resizing.lock();
    try {
      uneven = true;
      this.capacity = capacity;
      for (int stripe = 0; stripe < stripes.length; stripe++) {
        stripes[stripe].setCapacity(shareOf(stripe));
      }
      uneven = any(StripedStore::isOverfull);
    } finally {
      resizing.unlock();
    }
  }

  @Override
  public int drainTo(Consumer<? super E> target, int limit) {
    // This lock always comes before a stripe's lock. It is needed because the target may add to
    // this store.
    resizing.lock();
    try {
      int moved = 0;
      for (FifoStore<E> stripe : stripes) {
        moved += stripe.drainTo(target, limit - moved);
      }
      return moved;
    } finally {
      resizing.unlock();
    }
  }

  @Override
  public ItemCursor<E> cursor() {
    return cursorToPresentTail();
  }

  @Override
  public ItemCursor<E> cursorToPresentTail() {
    Deque<ItemCursor<E>> cursors = new ArrayDeque<>();
    Arrays.stream(stripes).forEach(stripe -> cursors.add(stripe.cursorToPresentTail()));
    return new ItemCursor<>() {
      @Override
      public @Nullable E advance() {
        for (; !cursors.isEmpty(); cursors.removeFirst()) {
          E item = cursors.getFirst().advance();
          if (item != null) {
            return item;
          }
        }
        return null;
      }

      @Override
      public BooleanSupplier removerOf(E item) {
        return cursors.getFirst().removerOf(item);
      }
    };
  }

  /**
   * Tries every stripe. An answer of "full" must have been true at some instant. If nothing was
   * added during one pass, then each stripe that was found full was already full when the pass
   * began.
   */
  private boolean offerToAny(Predicate<FifoStore<E>> offer, int home) {
    while (true) {
      long added = sum(FifoStore::everAdded);
      for (int step = 1; step <= stripes.length; step++) {
        if (offer.test(stripes[(home + step) % stripes.length])) {
          return true;
        }
      }
      if (sum(FifoStore::everAdded) == added) {
        return false;
      }
    }
  }

  private boolean offerAfterShrink(Predicate<FifoStore<E>> offer, int home) {
    resizing.lock();
    try {
      if (uneven && !any(StripedStore::isOverfull)) {
        uneven = false;
      }
      return (!uneven || size() < capacity) && offerToAny(offer, home);
    } finally {
      resizing.unlock();
    }
  }

  private int homeOf(@Nullable WorkerStripe own) {
    return own != null
        ? own.stripe
        : Math.floorMod(System.identityHashCode(Thread.currentThread()), stripes.length);
  }

  private int shareOf(int stripe) {
    return capacity / stripes.length + (stripe < capacity % stripes.length ? 1 : 0);
  }

  private static boolean isOverfull(FifoStore<?> stripe) {
    return stripe.size() > stripe.capacity();
  }

  private boolean any(Predicate<FifoStore<E>> test) {
    for (FifoStore<E> stripe : stripes) {
      if (test.test(stripe)) {
        return true;
      }
    }
    return false;
  }

  private long sum(ToLongFunction<FifoStore<E>> count) {
    long sum = 0;
    for (FifoStore<E> stripe : stripes) {
      sum += count.applyAsLong(stripe);
    }
    return sum;
  }
}
