package dev.millrace.examples;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.MillraceScheduler;
import java.util.function.Consumer;

/** A periodic clean-up that one bad run does not end. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Janitor {
  private Janitor() {}

  static MillraceScheduler start(Runnable dropExpired, long millis, Consumer<Throwable> log) {
    MillraceScheduler scheduler =
        MillraceScheduler.builder("clean-up")
            .threads(1)
            .queueCapacity(100)
            .daemon(true)
            .onPeriodicFailure(
                (task, failure) -> {
                  log.accept(failure);
                  return true; // Try again next time.
                })
            .build();
    scheduler.scheduleWithFixedDelay(dropExpired, millis, millis, MILLISECONDS);
    return scheduler;
  }
}
