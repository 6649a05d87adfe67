package dev.millrace.timer;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The future inside a {@link ScheduledTask}. It never leaves this package. */
final class TimerFuture<V extends @Nullable Object> extends FutureTask<V> {
  /** Null only in the shared instance from {@link #cancelled}. */
  private final @Nullable ScheduledTask<?> task;

  TimerFuture(Callable<V> body, @Nullable ScheduledTask<?> task) {
    super(body);
    this.task = task;
  }

  static TimerFuture<?> cancelled() {
    TimerFuture<?> future = new TimerFuture<>(Object::new, null);
    future.cancel(false);
    return future;
  }

  @Override
  protected boolean runAndReset() {
    return super.runAndReset();
  }

  @Override
  protected void setException(Throwable failure) {
    try {
      if (task != null && !isCancelled()) {
        task.owner.failed(failure);
      }
    } finally {
      super.setException(failure);
    }
  }

  @Override
  protected void done() {
    if (task != null) {
      task.done();
    }
  }
}
