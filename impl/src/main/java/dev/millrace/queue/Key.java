package dev.millrace.queue;

import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A user's key, with its hash. The hash is taken once, on the user's thread, so a key whose {@code
 * hashCode} fails or changes cannot harm a worker. Each belongs to one queue.
 */
public final class Key implements Comparable<Key> {
  private static final List<Class<?>> ORDERED = List.of(String.class, Long.class, UUID.class);

  private final Object value;
  private final int hash;

  /** Where its last item went. It is written under the lock of the queue's store. */
  @Nullable Lane<?> lane;

  public Key(Object value) {
    this.value = value;
    this.hash = value.hashCode();
  }

  /** Returns the user's object. */
  public Object value() {
    return value;
  }

  /** Returns the state of this key while it has an item in its queue. It takes no lock. */
  public @Nullable KeyState state() {
    return lane;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key that && hash == that.hash && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Lets a hash map keep its speed among strings or numbers that were chosen to collide. */
  @Override
  @SuppressWarnings("unchecked") // Both are of one class.
  public int compareTo(Key other) {
    int rank = rank();
    return rank != other.rank() || rank < 0
        ? Integer.compare(rank, other.rank())
        : ((Comparable<Object>) value).compareTo(other.value);
  }

  /**
   * Keys of other classes come first, in no order. The order must stay transitive across classes.
   */
  private int rank() {
    return ORDERED.indexOf(value.getClass());
  }
}
