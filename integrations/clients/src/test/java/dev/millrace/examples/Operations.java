package dev.millrace.examples;

import dev.millrace.control.Change;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.Console;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.notify.Channel;
import dev.millrace.control.notify.Notifications;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;

/** A shop's use of {@code millrace-control}. Closing the registry stops all of it. */
final class Operations {
  private Operations() {}

  static PoolRegistry followFile(ThreadPoolExecutor orders, Path folder) {
    PoolRegistry registry = new PoolRegistry();
    registry.register("orders", orders); // Any ThreadPoolExecutor.
    registry.follow(ConfigSource.file(folder.resolve("pools.yml")));
    return registry;
  }

  static void changeAndUndo(PoolRegistry registry) {
    registry.setCeilings(256, 100_000); // Threads and queue.
    Change change = registry.change("ops", Map.of("orders.maxThreads", "48")).orElseThrow();
    registry.undo(change.id(), "ops");
  }

  static URI startConsole(PoolRegistry registry, int port, String token) {
    Console console = Console.builder(registry).port(port).token(token).start();
    return console.uri();
  }

  static void startNotifications(PoolRegistry registry, URI slackUrl, URI robotUrl, String secret) {
    Notifications.builder(registry)
        .application("shop")
        .to(Channel.slack(slackUrl)) // Every pool.
        .to(Channel.dingTalk(robotUrl, secret), "pay-*") // Only these pools.
        .fleetSize(12) // Instances that share the robot.
        .start();
  }
}
