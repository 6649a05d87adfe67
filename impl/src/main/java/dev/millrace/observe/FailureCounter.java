package dev.millrace.observe;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the tasks that threw. Futures keep this object, so it must not refer to their pool. */
final class FailureCounter implements Consumer<Throwable> {
  private final boolean keepsLatest;
  private final AtomicLong count = new AtomicLong();

  /** Kept only until an alarm reports it, since an exception can keep many objects alive. */
  private final AtomicReference<@Nullable Throwable> latest = new AtomicReference<>();

  FailureCounter(boolean keepsLatest) {
    this.keepsLatest = keepsLatest;
  }

  /** This must not throw, since the caller has yet to complete the task's future. */
  @Override
  public void accept(Throwable failure) {
    if (keepsLatest) {
      latest.set(failure);
    }
    count.incrementAndGet();
  }

  long count() {
    return count.get();
  }

  Optional<Throwable> takeLatest() {
    return Optional.ofNullable(latest.getAndSet(null));
  }
}
