package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** What the timer contenders have in common. Each one's own handles pass through, unwrapped. */
public abstract class TimerService extends AbstractExecutorService {
  private volatile boolean stopped;

  /** Sets a timer, and returns its handle. */
  public abstract Object schedule(Runnable task, long delayNanos);

  /** Cancels a timer that is pending. */
  public abstract void cancel(Object timer);

  /** Drops the pending timers, and ends the threads. */
  abstract void stop();

  /** Does the clean-up that this contender leaves to its user. */
  void purge() {}

  /** Returns once all deferred work is done: a timer that is set now fires only after that. */
  public final void awaitDeferredWork() throws InterruptedException {
    purge();
    CountDownLatch fired = new CountDownLatch(1);
    schedule(fired::countDown, 1);
    fired.await();
  }

  @Override
  public final void execute(Runnable task) {
    if (stopped) {
      throw new RejectedExecutionException("The timer has stopped");
    }
    schedule(task, 0);
  }

  @Override
  public final void shutdown() {
    stopped = true;
    stop();
  }

  @Override
  public final List<Runnable> shutdownNow() {
    shutdown();
    return List.of();
  }

  @Override
  public final boolean isShutdown() {
    return stopped;
  }

  /** No case times the shutdown of a timer, so it counts as terminated as soon as it is stopped. */
  @Override
  public final boolean isTerminated() {
    return stopped;
  }

  @Override
  public final boolean awaitTermination(long timeout, TimeUnit unit) {
    return stopped;
  }
}
