package dev.millrace.observe;

import dev.millrace.concurrent.ThreadOrigin;
import org.jspecify.annotations.Nullable;

/**
 * Runs the {@link Watcher}'s jobs that call a user's code, so that such code cannot hold up its
 * other checks. Each job gets a thread, which ends with it. Only the watcher calls this.
 */
public class HelperThread {
  private final String name;
  private final boolean daemon;
  private final ThreadOrigin origin = ThreadOrigin.ofCurrentThread();
  private @Nullable Thread last;

  /** Makes a helper, on the thread that builds the pool. */
  public HelperThread(String name, boolean daemon) {
    this.name = name;
    this.daemon = daemon;
  }

  /** Whether the last job is still running. */
  public final boolean isBusy() {
    return last != null && last.isAlive();
  }

  /** Starts a job. If no thread can be had, the caller runs it. */
  public void start(Runnable job) {
    try {
      Thread thread = origin.newThread(job, daemon);
      thread.setName(name);
      thread.start();
      last = thread;
    } catch (OutOfMemoryError noThread) {
      job.run();
    }
  }

  final void awaitJob() throws InterruptedException {
    if (last != null) {
      last.join();
    }
  }
}
