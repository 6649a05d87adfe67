package dev.millrace.examples;

import dev.millrace.MillraceExecutor;
import dev.millrace.policy.Decorators;
import dev.millrace.policy.Growth;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** A service whose tasks spend their time waiting for a database. */
final class OrderService implements AutoCloseable {
  static final ThreadLocal<String> TENANT = new ThreadLocal<>();

  private final MillraceExecutor pool =
      MillraceExecutor.builder("orders")
          .threads(8, 32) // At most as many as the database can serve at once.
          .growth(Growth.THREADS_FIRST)
          .queueCapacity(1_000) // This bounds memory, and the next bounds time.
          .shedLoad(Duration.ofSeconds(1)) // Callers give up after 2 seconds.
          .decorator(Decorators.carrying(TENANT))
          .build();

  CompletableFuture<String> load(int order, BiFunction<String, Integer, String> database) {
    return pool.submitCompletable(() -> database.apply(TENANT.get(), order));
  }

  @Override
  public void close() {
    pool.shutdownGracefully(Duration.ofSeconds(10));
  }
}
