package dev.millrace.observe;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the tasks that threw. Futures refer to it, so it does not lead back to their pool. */
final class FailureCounter implements Consumer<Throwable> {
  private final boolean keepsLatest;
  private final AtomicLong count = new AtomicLong();

  /** Kept only until the watcher reports it, since it may hold on to much. */
  private final AtomicReference<@Nullable Throwable> latest = new AtomicReference<>();

  FailureCounter(boolean keepsLatest) {
    this.keepsLatest = keepsLatest;
  }

  /** It never throws, since a future is yet to be told. */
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
