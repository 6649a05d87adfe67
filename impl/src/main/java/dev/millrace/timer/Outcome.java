package dev.millrace.timer;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The future inside a {@link ScheduledTask}. It never leaves this package. */
final class Outcome<V extends @Nullable Object> extends FutureTask<V> {
  /** Null only in one that was born cancelled. */
  private final @Nullable ScheduledTask<?> owner;

  Outcome(Callable<V> body, @Nullable ScheduledTask<?> owner) {
    super(body);
    this.owner = owner;
  }

  static Outcome<?> cancelled() {
    Outcome<?> outcome = new Outcome<>(Object::new, null);
    outcome.cancel(false);
    return outcome;
  }

  @Override
  protected boolean runAndReset() {
    return super.runAndReset();
  }

  @Override
  protected void setException(Throwable failure) {
    try {
      if (owner != null && !isCancelled()) {
        owner.keeper.failed(failure);
      }
    } finally {
      super.setException(failure);
    }
  }

  @Override
  protected void done() {
    if (owner != null) {
      owner.done();
    }
  }
}
