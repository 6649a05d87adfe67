package dev.millrace.bench.contender;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sets up a ForkJoinPool as a fixed pool of independent tasks. */
final class ForkJoinPools {
  // Idle workers always time out, so the time is longer than any run.
  private static final long KEEP_ALIVE_DAYS = 365;

  private ForkJoinPools() {}

  static ExecutorService start(PoolSpec spec) {
    ForkJoinPool pool =
        new ForkJoinPool(
            spec.workers(),
            owner -> new Worker(owner, spec),
            /* handler= */ null,
            /* asyncMode= */ true,
            /* corePoolSize= */ spec.workers(),
            /* maximumPoolSize= */ spec.workers(),
            /* minimumRunnable= */ 1,
            // A worker that blocks gets no spare, and that is no error.
            saturated -> true,
            KEEP_ALIVE_DAYS,
            TimeUnit.DAYS);
    return QueuePools.grown(pool, spec);
  }

  private static final class Worker extends ForkJoinWorkerThread {
    private final PoolSpec spec;

    Worker(ForkJoinPool pool, PoolSpec spec) {
      super(pool);
      this.spec = spec;
      setDaemon(true);
    }

    @Override
    protected void onTermination(@Nullable Throwable failure) {
      super.onTermination(failure);
      spec.threadEnding();
    }
  }
}
