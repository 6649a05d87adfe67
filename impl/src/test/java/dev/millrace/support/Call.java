package dev.millrace.support;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;

/** A call in progress on a thread of its own. A {@link TestThreads} starts them. */
public final class Call<T> {
  private final FutureTask<T> outcome;
  private final Thread thread;

  Call(Callable<T> body, ThreadFactory threads) {
    outcome = new FutureTask<>(body);
    thread = threads.newThread(outcome);
    thread.start();
  }

  /** Returns this call once its thread is parked. */
  public Call<T> blocked() {
    Await.parked(thread);
    return this;
  }

  /** Interrupts the calling thread. */
  public void interrupt() {
    thread.interrupt();
  }

  /** Whether the call has returned or thrown. */
  public boolean isDone() {
    return outcome.isDone();
  }

  /** Waits for the call to return. */
  public T result() throws Exception {
    return outcome.get(Await.PATIENCE_SECONDS, SECONDS);
  }

  /** Waits for the call to throw. */
  public Throwable failure() {
    Throwable thrown = catchThrowable(this::result);
    assertThat(thrown).isInstanceOf(ExecutionException.class);
    return thrown.getCause();
  }
}
