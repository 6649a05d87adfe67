package dev.millrace.bench.contender;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;

/** Sets up Tomcat's own ThreadPoolExecutor. */
final class TomcatPools {
  // Renewal replaces threads after a web application stops, and is checked after every task.
  private static final long NO_RENEWAL = -1;

  private TomcatPools() {}

  static ExecutorService start(PoolSpec spec) {
    return start(spec, spec.workers());
  }

  static ExecutorService start(PoolSpec spec, int core) {
    TaskQueue queue = new TaskQueue(spec.bound());
    // The constructor starts the workers.
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            core,
            spec.workers(),
            core == spec.workers() ? 0 : GrowingPools.KEEP_ALIVE_SECONDS,
            TimeUnit.SECONDS,
            queue,
            spec.threadFactory(),
            (task, self) -> spec.reject(task));
    pool.setThreadRenewalDelay(NO_RENEWAL);
    queue.setParent(pool);
    return pool;
  }
}
