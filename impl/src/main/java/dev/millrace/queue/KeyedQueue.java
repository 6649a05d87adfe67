package dev.millrace.queue;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.concurrent.Parking;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The queue of a pool with keys. Workers take what may run, through {@link #pollIfCheap} and {@link
 * #awaitItem}. Users take the oldest item, whether or not it may run.
 */
public final class KeyedQueue<E> extends WaitingQueue<E> {
  /** The queue wakes only for items that may run, so a user who waits for any must look again. */
  private static final long LOOK_NANOS = MILLISECONDS.toNanos(1);

  private final KeyedStore<E> store;

  /** Makes an empty queue. {@code keyOf} gives null for an item that has no key. */
  public KeyedQueue(
      int capacity,
      int mostRunningPerKey,
      int mostWaitingPerKey,
      Function<? super E, @Nullable Key> keyOf,
      Parking parking) {
    this(new KeyedStore<>(capacity, mostRunningPerKey, mostWaitingPerKey, keyOf, parking), parking);
  }

  private KeyedQueue(KeyedStore<E> store, Parking parking) {
    super(store, parking, 0);
    this.store = store;
  }

  /** Returns its store. Whoever makes an item runnable there must then {@link #signal}. */
  public KeyedStore<E> store() {
    return store;
  }

  @Override
  public void signal() {
    if (store.hasItems()) {
      super.signal();
    }
  }

  /** Items that may not run yet count too, since the pool must not end before they have. */
  @Override
  public boolean isEmpty() {
    return !store.hasWaiting();
  }

  /** The worker that makes an item runnable looks at the queue afterwards. */
  @Override
  public boolean needsMoreThan(int workers) {
    return store.hasItems();
  }

  @Override
  public @Nullable Key lastFullKey() {
    return store.lastFullKey();
  }

  @Override
  public int runnable() {
    return store.runnable();
  }

  @Override
  public OptionalInt keys() {
    return OptionalInt.of(store.keys());
  }

  @Override
  public boolean waitsBehindOwnKey(E item) {
    return store.waitsBehindOwnKey(item);
  }

  @Override
  public KeyedStore.@Nullable Backlog<E> backlogOf(E item, long now) {
    return store.backlogOf(item, now);
  }

  @Override
  public @Nullable E pollIfCheap() {
    return store.poll();
  }

  @Override
  public @Nullable E poll() {
    return removeFirst(item -> true, Integer.MAX_VALUE);
  }

  @Override
  public @Nullable E poll(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    while (true) {
      checkInterrupt();
      E item = poll();
      long left = Math.max(0, nanos) - (System.nanoTime() - start);
      if (item != null || left <= 0) {
        return item;
      }
      NANOSECONDS.sleep(Math.min(left, LOOK_NANOS));
    }
  }

  @Override
  public E take() throws InterruptedException {
    return requireNonNull(poll(Long.MAX_VALUE));
  }
}
