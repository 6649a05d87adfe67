package dev.millrace.examples;

import dev.millrace.MillraceExecutor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A page with an optional part, which has a pool of its own to fill. */
final class ProductPage implements AutoCloseable {
  private final MillraceExecutor prices =
      MillraceExecutor.builder("prices").threads(4, 4).queueCapacity(100).build();
  private final MillraceExecutor reviews =
      MillraceExecutor.builder("reviews").threads(2, 2).queueCapacity(2).build();

  CompletableFuture<String> render(Supplier<String> price, UnaryOperator<String> addReviews) {
    CompletableFuture<String> priced = CompletableFuture.supplyAsync(price, prices);
    return priced.thenApplyAsync(addReviews, reviews).exceptionallyCompose(overloaded -> priced);
  }

  @Override
  public void close() {
    prices.shutdownGracefully(Duration.ofSeconds(10));
    reviews.shutdownGracefully(Duration.ofSeconds(10));
  }
}
