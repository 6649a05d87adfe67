package dev.millrace.concurrent;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Calls the factory that a builder was given. A thread inherits the {@link InheritableThreadLocal}s
 * of the thread that creates it, and nothing can clear them later, so a worker would show one
 * submitter's values to every task. The JDK's factories, and any that make virtual threads, are
 * therefore called on a short-lived thread that has no such values.
 *
 * <p>Any other factory is called on the submitter, as the JDK's pool would call it: Spring's, for
 * one, must pass on what it passes on there.
 */
public final class UsersThreadFactory implements ThreadFactory {
  /**
   * A user's code may need a lock that the waiting submitter holds, or a class that it is
   * initializing. After this time the submitter calls the factory itself.
   */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(2);

  private final ThreadFactory factory;
  private final ThreadOrigin origin;
  private final boolean isJdks;

  /** Only ever set. Submitters that race to set it each discard one thread. */
  private volatile boolean makesVirtualThreads;

  /** The last call that outlasted a submitter's patience. No other is waited for while it lasts. */
  private volatile @Nullable FutureTask<?> overdue;

  public UsersThreadFactory(ThreadFactory factory, ThreadOrigin origin) {
    this.factory = factory;
    this.origin = origin;
    this.isJdks = factory.getClass().getModule() == Thread.class.getModule();
  }

  @Override
  public @Nullable Thread newThread(Runnable body) {
    if (!isJdks && !makesVirtualThreads) {
      Thread thread = origin.newThreadFrom(factory, body);
      if (thread == null || thread.isAlive() || !SystemParking.isVirtual(thread)) {
        return thread;
      }
      makesVirtualThreads = true;
    }
    FutureTask<?> stuck = overdue;
    return stuck == null || stuck.isDone()
        ? callElsewhere(body)
        : origin.newThreadFrom(factory, body);
  }

  private @Nullable Thread callElsewhere(Runnable body) {
    FutureTask<@Nullable Thread> call = new FutureTask<>(() -> origin.newThreadFrom(factory, body));
    // Not a daemon, since the factory's thread may inherit that too.
    Thread caller = origin.newThread(call, /* daemon= */ false);
    caller.setName("millrace-thread-factory");
    caller.start();
    try {
      return awaitUninterruptibly(call, isJdks ? Long.MAX_VALUE : PATIENCE_NANOS);
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException("The thread factory failed", failed.getCause());
    } catch (TimeoutException stuck) {
      overdue = call;
      Log.write(
          System.Logger.Level.WARNING,
          "The thread factory "
              + factory.getClass().getName()
              + " is slow or waits for the submitter, so that thread calls it. The new worker may"
              + " inherit its InheritableThreadLocals",
          null);
      return origin.newThreadFrom(factory, body);
    }
  }

  private static @Nullable Thread awaitUninterruptibly(
      FutureTask<@Nullable Thread> call, long nanos) throws ExecutionException, TimeoutException {
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return call.get(nanos - (System.nanoTime() - start), NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
