package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.BackoffLock;
import dev.millrace.concurrent.Parking;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Items by key, under one lock. {@link #poll} is for workers: it gives an item that may run, which
 * holds one of its key's places until {@link #end}. Every other way out takes any waiting item, and
 * holds nothing. So <i>waiting</i> and <i>runnable</i> differ, and {@link #hasItems} is about the
 * second.
 *
 * <p>An item for which a worker is free does not count as waiting against either bound.
 */
public final class KeyedStore<E> implements ItemStore<E> {
  /** What became of an item. */
  public enum Outcome {
    STORED,
    KEY_FULL,
    /** Its key has room to run it, but no worker is free, and it may not wait. */
    NO_WORKER,
    FULL
  }

  /**
   * The items of one key that are ahead of a new one.
   *
   * @param turns how many runs must end, one after another, before it is at the front
   * @param firstFor for how long the oldest is known to have been the first of its key, or {@link
   *     #SINCE_ARRIVAL}
   */
  public record Backlog<E>(int turns, E oldest, long firstFor) {
    public static final long SINCE_ARRIVAL = Long.MAX_VALUE;
  }

  private final Function<? super E, @Nullable Key> keyOf;
  private final int mostWaitingPerKey;
  private final BackoffLock lock;

  // The lock guards these two. Statistics read their counts without it.
  private final Lanes<E> lanes;
  private final Arrivals<E> arrivals = new Arrivals<>();

  /** Written under the lock. Only a diagnosis reads it. A lane that has closed keeps no key. */
  private @Nullable Lane<E> lastFull;

  // These are written as the lock is released. Waking, growth and termination rely on them.
  private volatile boolean hasRunnable;
  private volatile boolean hasWaiting;
  private volatile int load;

  private volatile int capacity;
  private volatile int workers;

  KeyedStore(
      int capacity,
      int mostRunningPerKey,
      int mostWaitingPerKey,
      Function<? super E, @Nullable Key> keyOf,
      Parking parking) {
    this.capacity = capacity;
    this.mostWaitingPerKey = mostWaitingPerKey;
    this.lanes = new Lanes<>(mostRunningPerKey);
    this.keyOf = keyOf;
    this.lock = new BackoffLock(parking);
  }

  /** Says how many items can run at once. */
  public void setWorkers(int count) {
    workers = count;
  }

  /** Adds an item, or says why not. See {@link ItemStore#offer(Object, Consumer)}. */
  public Outcome place(E item, @Nullable Consumer<BooleanSupplier> removers) {
    Key key = keyOf.apply(item);
    LaneNode<E> node = new LaneNode<>(item);
    if (removers != null) {
      removers.accept(() -> remove(node));
    }
    lock.lockEagerly();
    try {
      Lane<E> found = lanes.find(key);
      Outcome outcome = judge(key != null, found);
      if (outcome == Outcome.STORED) {
        link(node, lanes.open(key, found));
      }
      return outcome;
    } finally {
      unlock();
    }
  }

  private Outcome judge(boolean keyed, @Nullable Lane<E> lane) {
    int workers = this.workers;
    if (startsAtOnce(lane, workers)) {
      return Outcome.STORED;
    }
    if (keyed && isFull(lane, workers)) {
      if (lane == null || (lane.waiting == 0 && lane.unfinished() < lane.mostRunning)) {
        return Outcome.NO_WORKER;
      }
      lastFull = lane;
      return Outcome.KEY_FULL;
    }
    return leftWaiting() < capacity ? Outcome.STORED : Outcome.FULL;
  }

  private boolean startsAtOnce(@Nullable Lane<E> lane, int workers) {
    return lanes.load < workers && (lane == null || lane.unfinished() < lane.mostRunning);
  }

  /** Counts the items that will still wait once every free worker has taken one. */
  private int leftWaiting() {
    return lanes.unfinished - Math.min(lanes.load, workers);
  }

  /** Whether a key has all the waiting items that it may, once every free worker has taken one. */
  private boolean isFull(@Nullable Lane<E> lane, int workers) {
    if (lane == null) {
      return mostWaitingPerKey == 0;
    }
    if (lanes.load <= workers) {
      return lane.unfinished() - lane.load() >= mostWaitingPerKey;
    }
    int freeWorkers = Math.max(0, workers - (lanes.unfinished - arrivals.size));
    return lane.waiting >= mostWaitingPerKey
        && lane.waiting - lanes.surelyTaken(lane, freeWorkers) >= mostWaitingPerKey;
  }

  /** Whether a new item would not have to wait, for its key or for one of so many workers. */
  public boolean startsAtOnce(E item, int workers) {
    return locked(() -> startsAtOnce(lanes.find(keyOf.apply(item)), workers));
  }

  /** Counts a new item as running, if its key lets it run before any that waits. */
  public boolean tryBegin(E item) {
    Key key = keyOf.apply(item);
    return locked(
        () -> {
          Lane<E> found = lanes.find(key);
          if (key != null && found != null && (found.waiting > 0 || found.isAtLimit())) {
            return false;
          }
          count(lanes.open(key, found), 1, 0);
          return true;
        });
  }

  /** Notes that the calling thread runs an item for which {@link #tryBegin} was called. */
  public void runsOnCaller(E item) {
    Key key = keyOf.apply(item);
    if (key != null) {
      noteWorker(lanes.of(key)); // Only this thread must be sure to see it, so it needs no lock.
    }
  }

  /** Whether the calling thread runs the latest item of this one's key. */
  public boolean keyRunsOnCaller(E item) {
    return locked(
        () -> {
          Lane<E> lane = lanes.find(keyOf.apply(item));
          return lane != null && lane.running > 0 && lane.lastWorker == Thread.currentThread();
        });
  }

  /** Counts a running item as finishing, or no longer so. */
  public void setFinishing(E item, boolean finishing) {
    lock.lock();
    try {
      count(lanes.of(keyOf.apply(item)), 0, finishing ? 1 : -1);
    } finally {
      unlock();
    }
  }

  /** Ends a run. If {@code polls}, it then returns what {@link #poll} would. */
  public @Nullable E end(E item, boolean wasFinishing, boolean polls) {
    Key key = keyOf.apply(item);
    lock.lock();
    try {
      Lane<E> lane = lanes.of(key);
      if (polls && !wasFinishing && lanes.awaitingTurn == 0 && lane.first != null) {
        return takeFirst(lane, /* moreRunning= */ 0); // The next turn would be its own.
      }
      count(lane, -1, wasFinishing ? -1 : 0);
      return polls ? takeTurn() : null;
    } finally {
      unlock();
    }
  }

  @Override
  public @Nullable E poll() {
    if (!hasRunnable) {
      return null;
    }
    lock.lock();
    try {
      return takeTurn();
    } finally {
      unlock();
    }
  }

  private @Nullable E takeTurn() {
    Lane<E> lane = lanes.takeTurn();
    return lane == null ? null : takeFirst(lane, /* moreRunning= */ 1);
  }

  private E takeFirst(Lane<E> lane, int moreRunning) {
    LaneNode<E> first = requireNonNull(lane.first);
    unlink(first, moreRunning);
    if (lane.key != null) {
      noteWorker(lane);
    }
    return first.item;
  }

  private static void noteWorker(Lane<?> lane) {
    if (lane.lastWorker != Thread.currentThread()) {
      lane.lastWorker = Thread.currentThread();
    }
  }

  /** Returns the waiting items of this one's key, or null if it has no key or there are none. */
  public @Nullable Backlog<E> backlogOf(E item, long now) {
    Key key = keyOf.apply(item);
    lock.lock();
    try {
      Lane<E> lane = key == null ? null : lanes.find(key);
      return lane == null || lane.first == null
          ? null
          : new Backlog<>(lane.waiting / lane.mostRunning, lane.first.item, lane.firstFor(now));
    } finally {
      unlock();
    }
  }

  /** Whether there are any such items. */
  public boolean waitsBehindOwnKey(E item) {
    return keyOf.apply(item) != null && firstOfKey(item) != null;
  }

  @Nullable Key lastFullKey() {
    Lane<E> lane = lastFull;
    return lane == null ? null : lane.key;
  }

  private @Nullable LaneNode<E> firstOfKey(E item) {
    return locked(
        () -> {
          Lane<E> lane = lanes.find(keyOf.apply(item));
          return lane == null ? null : lane.first;
        });
  }

  /** Takes the oldest waiting item of this one's key, if that matches. */
  public @Nullable E removeOldestOfKey(E item, Predicate<? super E> filter) {
    LaneNode<E> first = firstOfKey(item);
    return first != null && filter.test(first.item) && remove(first) ? first.item : null;
  }

  /** Each other key that waits for its turn gets one before each item of this one's key. */
  @Override
  public int countAhead(E item) {
    lock.lock();
    try {
      Lane<E> lane = lanes.find(keyOf.apply(item));
      int own = lane == null ? 0 : lane.waiting;
      int otherKeys = lanes.awaitingTurn - (lane != null && lane.awaitsTurn ? 1 : 0);
      return own + (int) Math.min(arrivals.size - own, (own + 1L) * otherKeys);
    } finally {
      unlock();
    }
  }

  /** Counts the items that run or could, which is how many workers it has use for. */
  public int load() {
    return load;
  }

  /** Counts the keys that have items. */
  public int keys() {
    return lanes.keys();
  }

  /** Whether a shrink has left more items waiting than its capacity. */
  public boolean isOverfull() {
    return locked(() -> leftWaiting() > capacity);
  }

  boolean hasWaiting() {
    return hasWaiting;
  }

  int runnable() {
    return hasRunnable ? Math.max(1, lanes.runnable) : 0;
  }

  @Override
  public boolean hasItems() {
    return hasRunnable;
  }

  @Override
  public int size() {
    return hasWaiting ? Math.max(1, arrivals.size) : 0;
  }

  @Override
  public long accepted() {
    VarHandle.acquireFence();
    return arrivals.added;
  }

  @Override
  public boolean offer(E item) {
    return place(item, null) == Outcome.STORED;
  }

  @Override
  public boolean offer(E item, Consumer<BooleanSupplier> removers) {
    return place(item, removers) == Outcome.STORED;
  }

  @Override
  public @Nullable E peek() {
    return locked(() -> arrivals.oldest == null ? null : arrivals.oldest.item);
  }

  @Override
  public boolean hasRoom() {
    return size() < capacity;
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public void setCapacity(int capacity) {
    this.capacity = capacity;
  }

  /** No worker may take an item that the target has accepted, so the lock is held throughout. */
  @Override
  public int drainTo(Consumer<? super E> target, int limit) {
    return locked(
        () -> {
          int moved = 0;
          for (int most = Math.min(limit, arrivals.size);
              moved < most && arrivals.oldest != null;
              moved++) {
            LaneNode<E> oldest = arrivals.oldest;
            lock.holdingReentrantly(() -> target.accept(oldest.item));
            if (oldest.lane != null) {
              unlink(oldest, /* moreRunning= */ 0);
            }
          }
          return moved;
        });
  }

  @Override
  public void takeAll(List<E> target) {
    drainTo(target::add, Integer.MAX_VALUE);
  }

  @Override
  public ItemCursor<E> cursor() {
    return new BatchedCursor(1);
  }

  @Override
  public ItemCursor<E> cursorToPresentTail() {
    return new BatchedCursor(Integer.MAX_VALUE);
  }

  @Override
  public List<E> heads() {
    E oldest = peek();
    return oldest == null ? List.of() : List.of(oldest);
  }

  @Override
  public Stream<E> glance() {
    return arrivals.glance(size());
  }

  private boolean remove(LaneNode<E> node) {
    lock.lock();
    try {
      boolean waits = node.lane != null;
      if (waits) {
        unlink(node, /* moreRunning= */ 0);
      }
      return waits;
    } finally {
      unlock();
    }
  }

  private void link(LaneNode<E> node, Lane<E> lane) {
    lanes.beginChange(lane);
    node.lane = lane;
    lane.add(node);
    arrivals.add(node);
    lanes.endChange(lane);
  }

  private void unlink(LaneNode<E> node, int moreRunning) {
    Lane<E> lane = requireNonNull(node.lane);
    lanes.beginChange(lane);
    node.lane = null;
    lane.remove(node);
    arrivals.remove(node);
    lane.running += moreRunning;
    lanes.endChange(lane);
  }

  private void count(Lane<E> lane, int moreRunning, int moreFinishing) {
    lanes.beginChange(lane);
    lane.running += moreRunning;
    lane.finishing += moreFinishing;
    lanes.endChange(lane);
  }

  private <T extends @Nullable Object> T locked(Supplier<T> action) {
    lock.lock();
    try {
      return action.get();
    } finally {
      unlock();
    }
  }

  /** A volatile store costs a fence, so each is made only for a new value. */
  private void unlock() {
    if (hasRunnable != (lanes.awaitingTurn > 0)) {
      hasRunnable = lanes.awaitingTurn > 0;
    }
    if (hasWaiting != (arrivals.size > 0)) {
      hasWaiting = arrivals.size > 0;
    }
    if (load != lanes.load) {
      load = lanes.load;
    }
    lock.unlock();
  }

  /** Copies nodes in doubling batches, so that its user's code runs with no lock held. */
  private final class BatchedCursor implements ItemCursor<E> {
    private List<LaneNode<E>> batch;
    private int wanted;
    private int visited;

    BatchedCursor(int firstBatch) {
      wanted = firstBatch;
      batch = locked(() -> arrivals.after(0, firstBatch));
    }

    @Override
    public @Nullable E advance() {
      if (visited == wanted) {
        long last = batch.get(visited - 1).number;
        wanted *= 2;
        visited = 0;
        batch = locked(() -> arrivals.after(last, wanted));
      }
      return visited < batch.size() ? batch.get(visited++).item : null;
    }

    @Override
    public BooleanSupplier removerOf(E item) {
      LaneNode<E> node = batch.get(visited - 1);
      return () -> remove(node);
    }
  }
}
