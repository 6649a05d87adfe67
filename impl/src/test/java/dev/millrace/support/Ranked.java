package dev.millrace.support;

import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Work that is due at once, and that priority and delay queues release in order of creation. */
public interface Ranked extends Delayed {
  /** The source of ranks. */
  AtomicLong COUNTER = new AtomicLong();

  /** Returns a rank later than every one before it. */
  static long next() {
    return COUNTER.incrementAndGet();
  }

  /** The rank of any work: what has none of its own goes last. */
  static long of(Object work) {
    return work instanceof Ranked ranked ? ranked.rank() : Long.MAX_VALUE;
  }

  /** This work's place in the order. */
  long rank();

  @Override
  default long getDelay(TimeUnit unit) {
    return 0;
  }

  @Override
  default int compareTo(Delayed other) {
    return Long.compare(rank(), of(other));
  }
}
