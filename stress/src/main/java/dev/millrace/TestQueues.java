package dev.millrace;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.WaitingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.NullMarked;

/** Reaches the queue's internal constructor, which is why it shares the library's package. */
@NullMarked
public final class TestQueues {
  private TestQueues() {}

  /** Returns a real queue whose segments are so short that a few items cross a boundary. */
  public static <E> MillraceQueue<E> tiny(int capacity, int segmentLength) {
    return tiny(capacity, segmentLength, Parking.SYSTEM);
  }

  /** Returns such a queue that waits through {@code parking}. */
  public static <E> MillraceQueue<E> tiny(int capacity, int segmentLength, Parking parking) {
    return new MillraceQueue<>(new WaitingQueue<>(capacity, segmentLength, parking));
  }

  /** Returns the queue inside a pool's own. */
  public static WaitingQueue<?> inside(BlockingQueue<?> queue) {
    return ((MillraceQueue<?>) queue).inner();
  }

  /** Has the builder's pools use such a queue. */
  public static PoolBuilder tiny(PoolBuilder builder, int segmentLength, Parking parking) {
    builder.segmentLength = segmentLength;
    builder.parking = parking;
    return builder;
  }

  /** Gives the builder's pools the engine of {@code virtualThreads}, over any threads. */
  public static PoolBuilder threadPerTask(PoolBuilder builder) {
    builder.threadPerTask = true;
    return builder;
  }
}
