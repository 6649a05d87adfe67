package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.concurrent.ThreadOrigin;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Runs what the {@link Ticker} must not, because it calls a user's code. One thread is reused, and
 * ends when it has been idle for a while. Another starts only while that one is busy, so that a
 * callback which blocks holds up nothing else.
 */
public final class HelperThreads implements Executor {
  private static final long KEEP_ALIVE_SECONDS = 10;

  private final String poolName;
  private final ThreadOrigin origin = ThreadOrigin.ofCurrentThread();

  /** Made on first use. Only the ticker uses it. */
  private @Nullable ThreadPoolExecutor reusable;

  /** Makes the helpers of one pool, on the thread that builds it. */
  HelperThreads(String poolName) {
    this.poolName = poolName;
  }

  /** Starts a step. If no thread can be had, the caller runs it. */
  @Override
  public void execute(Runnable step) {
    try {
      if (reusable == null) {
        reusable =
            new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                KEEP_ALIVE_SECONDS,
                SECONDS,
                new SynchronousQueue<>(),
                body -> newThread("-helper", body, /* daemon= */ true));
      }
      reusable.execute(step);
    } catch (OutOfMemoryError | RuntimeException noThread) {
      step.run();
    }
  }

  /** Does the same on a thread that is no daemon, and so must end with the step. */
  public void runOnNonDaemon(Runnable step) {
    try {
      newThread("-sizing", step, /* daemon= */ false).start();
    } catch (OutOfMemoryError | RuntimeException noThread) {
      step.run();
    }
  }

  Thread newThread(String suffix, Runnable body, boolean daemon) {
    Thread thread = origin.newThread(body, daemon);
    thread.setName(poolName + suffix);
    return thread;
  }

  /** Lets the threads end as soon as their steps have. */
  void close() {
    if (reusable != null) {
      reusable.shutdown();
      reusable = null;
    }
  }
}
