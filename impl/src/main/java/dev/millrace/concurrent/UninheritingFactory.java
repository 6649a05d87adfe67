package dev.millrace.concurrent;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Calls a builder's factory so that its virtual threads inherit no {@link InheritableThreadLocal}.
 * A thread takes those from the thread that creates it, and nothing can clear them later, so a
 * worker would show one submitter's values to every task.
 *
 * <p>A thread from the JDK's factory is simply replaced by a twin. The user's own factory may wrap
 * the thread's body, so it is called again, on a short-lived thread that has no values. Platform
 * threads are left as the JDK's pool would have them.
 */
public final class UninheritingFactory implements ThreadFactory {
  /** The user's code may need the waiting submitter's lock, or a class that it is initializing. */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(2);

  /** One time-out may be a pause. After so many, submitters no longer wait. */
  private static final int MOST_TIME_OUTS = 2;

  private final ThreadFactory factory;
  private final ThreadOrigin origin;

  // Submitters write these two. A race costs at most one more wait, or one more unwanted thread.
  private volatile boolean makesVirtualThreads;
  private final AtomicInteger timeOutsInARow = new AtomicInteger();

  public UninheritingFactory(ThreadFactory factory, ThreadOrigin origin) {
    this.factory = factory;
    this.origin = origin;
  }

  @Override
  public @Nullable Thread newThread(Runnable body) {
    if (timeOutsInARow.get() >= MOST_TIME_OUTS) {
      return call(body).thread;
    }
    if (makesVirtualThreads) {
      return callElsewhere(body, null);
    }
    Call first = call(body);
    Thread thread = first.thread;
    if (thread == null || thread.isAlive() || !VirtualThreads.isVirtual(thread)) {
      return thread;
    }
    if (factory.getClass().getModule() == Thread.class.getModule()) {
      return VirtualThreads.twinWithoutValues(thread, body);
    }
    makesVirtualThreads = true;
    return callElsewhere(body, first);
  }

  private Call call(Runnable body) {
    Call call = new Call(body);
    call.thread = origin.newThreadFrom(factory, call);
    return call;
  }

  /** The caller's answer races the submitter's cancel. If it loses, it ends the thread itself. */
  private @Nullable Thread callElsewhere(Runnable body, @Nullable Call unwanted) {
    CompletableFuture<Call> answer = new CompletableFuture<>();
    Thread caller = origin.newThread(() -> replace(unwanted, body, answer), /* daemon= */ true);
    caller.setName("millrace-thread-factory");
    caller.start();
    joinPatiently(caller);
    if (answer.cancel(false)) {
      timeOutsInARow.incrementAndGet();
      Log.write(
          System.Logger.Level.WARNING,
          factory.getClass().getName()
              + " is slow, or waits for the submitter. The submitter calls it instead, so"
              + " give it inheritInheritableThreadLocals(false), or the thread gets that one's values",
          null);
      return call(body).thread;
    }
    timeOutsInARow.set(0);
    try {
      return answer.join().thread;
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException failure ? failure : failed;
    }
  }

  private void replace(@Nullable Call unwanted, Runnable body, CompletableFuture<Call> answer) {
    try {
      if (unwanted != null) {
        unwanted.endThread();
      }
      Call call = call(body);
      if (!answer.complete(call)) {
        call.endThread();
      }
    } catch (Throwable failure) {
      answer.completeExceptionally(new CompletionException(failure));
    }
  }

  private static void joinPatiently(Thread thread) {
    long start = System.nanoTime();
    boolean interrupted = false;
    long left = PATIENCE_NANOS;
    while (left > 0 && thread.isAlive()) {
      try {
        NANOSECONDS.timedJoin(thread, left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
      left = PATIENCE_NANOS - (System.nanoTime() - start);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The body that one call of the factory was given, and the thread that it returned. */
  private static final class Call implements Runnable {
    private final Runnable body;

    // Each is written by the thread that holds the call, before a start or a future passes it on.
    @Nullable Thread thread;
    private boolean unwanted;

    Call(Runnable body) {
      this.body = body;
    }

    @Override
    public void run() {
      if (!unwanted) {
        body.run();
      }
    }

    /** Runs the thread with nothing to do, since a factory may count it until it has ended. */
    void endThread() throws InterruptedException {
      unwanted = true;
      Thread idle = thread;
      if (idle != null) {
        idle.start();
        idle.join();
      }
    }
  }
}
