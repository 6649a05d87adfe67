package dev.millrace.agents;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Holds a pool's one worker until it is released. */
final class Blocker {
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  Blocker(Executor pool) {
    CompletableFuture<Void> started = new CompletableFuture<>();
    pool.execute(
        () -> {
          started.complete(null);
          released.join();
        });
    started.join();
  }

  void release() {
    released.complete(null);
  }
}
