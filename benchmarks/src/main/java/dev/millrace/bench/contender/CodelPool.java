package dev.millrace.bench.contender;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The JDK's pool behind the simplest guard in the manner of CoDel. Once its queue has not been
 * empty for the allowed wait, it is kept to half the threads, until a quarter of those are idle.
 */
final class CodelPool extends GuardedExecutor {
  private final DeadlineSpec spec;

  // Both are guarded by this object's lock.
  private long emptyAt = System.nanoTime();
  private boolean overloaded;

  CodelPool(DeadlineSpec spec) {
    super(QueuePools.jdk(spec, new LinkedBlockingQueue<>(spec.calmBacklog())));
    this.spec = spec;
  }

  @Override
  public void execute(Runnable task) {
    if (admits((ThreadPoolExecutor) pool())) {
      pool().execute(task);
    } else {
      spec.reject(task);
    }
  }

  private synchronized boolean admits(ThreadPoolExecutor pool) {
    BlockingQueue<Runnable> queue = pool.getQueue();
    long now = System.nanoTime();
    if (queue.isEmpty()) {
      emptyAt = now;
      overloaded = overloaded && 4 * pool.getActiveCount() > 3 * spec.workers();
    } else if (now - emptyAt > spec.allowedWait().toNanos()) {
      overloaded = true;
    }
    return !overloaded || 2 * queue.size() < spec.workers();
  }
}
