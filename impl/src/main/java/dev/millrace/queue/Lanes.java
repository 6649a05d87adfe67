package dev.millrace.queue;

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
import org.jspecify.annotations.Nullable;

/**
 * A queue for each worker. A worker adds to its own lane and takes from it, and turns to the others
 * when that is full or empty. So while all are busy, they share no cache line.
 *
 * <p>The bound is divided among the lanes, and needs no counter of its own. An item never changes
 * lanes, so a look at each in turn finds any that is present throughout.
 */
final class Lanes<E> implements Items<E> {
  /**
   * Once in so many polls a worker starts at another lane. Otherwise a task that submits itself
   * could starve the lane of a blocked worker. Neither 8 nor 1,024 did clearly better on {@code
   * kinds.stealing}.
   */
  private static final int POLLS_PER_VISIT = 64;

  private final BoundedQueue<E>[] lanes;
  private final AtomicIntegerArray workersIn;
  private final ReentrantLock resizing = new ReentrantLock();

  @SuppressWarnings("ThreadLocalUsage") // A worker of one pool is an outsider to every other.
  private final ThreadLocal<@Nullable Seat> seats = new ThreadLocal<>();

  // Both are written under the lock.
  private volatile int capacity;

  /** Set while a shrink has left some lane above its share, so that room in another is not real. */
  private volatile boolean uneven;

  private static final class Seat extends Padding {
    final int lane;
    int polls;

    Seat(int lane) {
      this.lane = lane;
    }
  }

  @SuppressWarnings("unchecked") // The array never leaves this class.
  Lanes(int count, int capacity, int segmentLength, Parking parking) {
    this.capacity = capacity;
    this.workersIn = new AtomicIntegerArray(count);
    this.lanes = (BoundedQueue<E>[]) new BoundedQueue<?>[count];
    Arrays.setAll(lanes, lane -> new BoundedQueue<E>(shareOf(lane), segmentLength, parking));
  }

  @Override
  public void join() {
    while (true) {
      int emptiest = 0;
      int fewest = Integer.MAX_VALUE;
      for (int lane = 0; lane < lanes.length; lane++) {
        int workers = workersIn.get(lane);
        if (workers < fewest) {
          emptiest = lane;
          fewest = workers;
        }
      }
      if (workersIn.compareAndSet(emptiest, fewest, fewest + 1)) {
        seats.set(new Seat(emptiest));
        return;
      }
    }
  }

  @Override
  public void leave() {
    Seat seat = seats.get();
    if (seat != null) {
      seats.remove();
      workersIn.decrementAndGet(seat.lane);
    }
  }

  @Override
  public boolean offer(E item) {
    int home = homeOf(seats.get());
    if (uneven) {
      return offerAfterShrink(item, home);
    }
    return lanes[home].offer(item) || offerToAny(item, home);
  }

  @Override
  public @Nullable E poll() {
    Seat seat = seats.get();
    int first =
        seat != null && ++seat.polls % POLLS_PER_VISIT == 0
            ? Math.floorMod(seat.polls / POLLS_PER_VISIT, lanes.length)
            : homeOf(seat);
    E item = lanes[first].poll();
    for (int step = 1; item == null && step < lanes.length; step++) {
      item = lanes[(first + step) % lanes.length].poll();
    }
    return item;
  }

  @Override
  public @Nullable E peek() {
    int home = homeOf(seats.get());
    E item = null;
    for (int step = 0; item == null && step < lanes.length; step++) {
      item = lanes[(home + step) % lanes.length].peek();
    }
    return item;
  }

  @Override
  public boolean hasItems() {
    return any(BoundedQueue::hasItems);
  }

  @Override
  public boolean hasRoom() {
    return uneven ? size() < capacity : any(BoundedQueue::hasRoom);
  }

  @Override
  public int size() {
    return (int) Math.min(sum(BoundedQueue::size), Integer.MAX_VALUE);
  }

  @Override
  public long accepted() {
    return sum(BoundedQueue::accepted);
  }

  @Override
  public List<E> heads() {
    return Arrays.stream(lanes).flatMap(lane -> lane.heads().stream()).toList();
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
      for (int lane = 0; lane < lanes.length; lane++) {
        lanes[lane].setCapacity(shareOf(lane));
      }
      uneven = any(Lanes::isOverfull);
    } finally {
      resizing.unlock();
    }
  }

  @Override
  public int drainTo(Consumer<? super E> target, int limit) {
    // Taken before any lane's lock, as everywhere: the target may add to this queue.
    resizing.lock();
    try {
      int moved = 0;
      for (BoundedQueue<E> lane : lanes) {
        moved += lane.drainTo(target, limit - moved);
      }
      return moved;
    } finally {
      resizing.unlock();
    }
  }

  @Override
  public Walk<E> cursor() {
    return cursorToPresentTail();
  }

  @Override
  public Walk<E> cursorToPresentTail() {
    Deque<Walk<E>> walks = new ArrayDeque<>();
    Arrays.stream(lanes).forEach(lane -> walks.add(lane.cursorToPresentTail()));
    return new Walk<>() {
      @Override
      public @Nullable E advance() {
        for (; !walks.isEmpty(); walks.removeFirst()) {
          E item = walks.getFirst().advance();
          if (item != null) {
            return item;
          }
        }
        return null;
      }

      @Override
      public BooleanSupplier removerOf(E item) {
        return walks.getFirst().removerOf(item);
      }
    };
  }

  /**
   * "Full" must have been true at some instant. If no lane has been added to during the round, each
   * that was found full was already so when the round began.
   */
  private boolean offerToAny(E item, int home) {
    while (true) {
      long added = sum(BoundedQueue::everAdded);
      for (int step = 1; step <= lanes.length; step++) {
        if (lanes[(home + step) % lanes.length].offer(item)) {
          return true;
        }
      }
      if (sum(BoundedQueue::everAdded) == added) {
        return false;
      }
    }
  }

  private boolean offerAfterShrink(E item, int home) {
    resizing.lock();
    try {
      if (uneven && !any(Lanes::isOverfull)) {
        uneven = false;
      }
      return (!uneven || size() < capacity) && offerToAny(item, home);
    } finally {
      resizing.unlock();
    }
  }

  private int homeOf(@Nullable Seat seat) {
    return seat != null
        ? seat.lane
        : Math.floorMod(System.identityHashCode(Thread.currentThread()), lanes.length);
  }

  private int shareOf(int lane) {
    return capacity / lanes.length + (lane < capacity % lanes.length ? 1 : 0);
  }

  private static boolean isOverfull(BoundedQueue<?> lane) {
    return lane.size() > lane.capacity();
  }

  private boolean any(Predicate<BoundedQueue<E>> test) {
    for (BoundedQueue<E> lane : lanes) {
      if (test.test(lane)) {
        return true;
      }
    }
    return false;
  }

  private long sum(ToLongFunction<BoundedQueue<E>> count) {
    long sum = 0;
    for (BoundedQueue<E> lane : lanes) {
      sum += count.applyAsLong(lane);
    }
    return sum;
  }
}
