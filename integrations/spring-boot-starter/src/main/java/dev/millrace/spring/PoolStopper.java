package dev.millrace.spring;

import dev.millrace.ManagedPool;
import dev.millrace.ShutdownResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shuts pools down, and logs what that cut short. */
final class PoolStopper {
  private static final Logger LOG = LoggerFactory.getLogger("dev.millrace.shutdown");
  private static final int MOST_NAMED = 10;

  private PoolStopper() {}

  /** Stops them side by side, so that a pool which is stuck gives the others no more time. */
  static void stopAll(Map<String, ManagedPool> pools, Duration timeout) {
    Executor newThread = step -> new Thread(step, "millrace-shutdown").start();
    List<Runnable> callersOwn = new ArrayList<>();
    List<CompletableFuture<Void>> stopping = new ArrayList<>();
    pools.forEach(
        (name, pool) -> {
          Runnable step =
              () -> attempt("stop pool \"" + name + "\"", () -> stop(name, pool, timeout));
          if (isCallersPool(pool)) {
            callersOwn.add(step);
          } else {
            stopping.add(CompletableFuture.runAsync(step, newThread));
          }
        });
    // A pool spares the worker that shuts it down, so the caller's own pool stops on this thread.
    callersOwn.forEach(step -> stopping.add(CompletableFuture.runAsync(step, Runnable::run)));
    stopping.forEach(CompletableFuture::join);
  }

  /** Takes a step that calls the application's code, whose failure must not skip the rest. */
  static void attempt(String what, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error failure) {
      logFailure(what, failure);
    }
  }

  static void logFailure(String what, Throwable failure) {
    LOG.error("The shutdown could not {}, and goes on", what, failure);
  }

  static boolean isCallersPool(ManagedPool pool) {
    return pool.running().stream().anyMatch(task -> task.thread() == Thread.currentThread());
  }

  private static void stop(String name, ManagedPool pool, Duration timeout) {
    ShutdownResult result = pool.shutdownGracefully(timeout);
    if (result.interrupted()) {
      LOG.warn(
          "Pool \"{}\" did not drain in time, so its running tasks were interrupted{}",
          name,
          result.terminated() ? "" : ". Some still run");
    }
    List<Runnable> left = result.unstarted();
    if (!left.isEmpty()) {
      LOG.warn(
          "Pool \"{}\" left {} tasks unstarted, of which the first are {}",
          name,
          left.size(),
          left.subList(0, Math.min(left.size(), MOST_NAMED)));
    }
  }
}
