package dev.millrace.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.PoolRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples in the pages on the registry, the console and notifications. */
class OperationsTest {
  @AutoClose("shutdownNow")
  private final MillraceExecutor orders = MillraceExecutors.fixed("orders", 2, 100);

  @AutoClose("shutdownNow")
  private final MillraceExecutor payments = MillraceExecutors.fixed("pay-in", 2, 100);

  @TempDir private Path folder;

  @BeforeEach
  void writeTheManualsDocument() throws IOException {
    Files.writeString(folder.resolve("pools.yml"), blockOf("control.md", "yaml"));
  }

  @Test
  void theDocumentAppliesAndAChangeIsUndone() {
    try (PoolRegistry registry = Operations.followFile(orders, folder)) {
      assertThat(orders.limits().queueCapacity()).isEqualTo(5_000);
      assertThat(registry.pool("orders").orElseThrow().thresholds())
          .containsEntry("alarms.waitAbove", "2s")
          .containsEntry("alarms.repeatEvery", "5m");

      Operations.changeAndUndo(registry);

      assertThat(registry.history().get(0).message()).contains("from 48 to 32");
      assertThat(orders.getMaximumPoolSize()).isEqualTo(32);
    }
  }

  @Test
  void theNamedInstanceTakesItsOwnKeys() {
    try (PoolRegistry registry = new PoolRegistry()) {
      registry.setInstance("web-3");
      registry.register("orders", orders);
      registry.follow(ConfigSource.file(folder.resolve("pools.yml")));

      assertThat(orders.getMaximumPoolSize()).isEqualTo(64);
    }
  }

  @Test
  void theConsoleTakesTheScriptsRequest() throws Exception {
    Matcher curl =
        Pattern.compile("-X (\\w+) .* -d '(.*)' http://[^/]+(\\S+)")
            .matcher(blockOf("console.md", "sh"));
    assertThat(curl.find()).isTrue();
    try (PoolRegistry registry = new PoolRegistry()) {
      registry.register("orders", orders);
      URI console = Operations.startConsole(registry, 0, "a-token");

      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .build()
          .send(
              HttpRequest.newBuilder(console.resolve(curl.group(3)))
                  .header("Authorization", "Bearer a-token")
                  .method(curl.group(1), HttpRequest.BodyPublishers.ofString(curl.group(2)))
                  .build(),
              HttpResponse.BodyHandlers.discarding());

      assertThat(orders.getMaximumPoolSize()).isEqualTo(32);
    }
  }

  @Test
  void slackHearsOfEveryPoolAndTheRobotOnlyOfPayments() throws IOException {
    HttpServer chats =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    List<String> slack = record(chats, "/slack", "ok");
    List<String> robot = record(chats, "/robot", "{\"errcode\": 0}");
    chats.start();
    URI root = URI.create("http://127.0.0.1:" + chats.getAddress().getPort());
    try (PoolRegistry registry = new PoolRegistry()) {
      registry.register("orders", orders);
      registry.register("pay-in", payments);
      Operations.startNotifications(
          registry, root.resolve("/slack"), root.resolve("/robot"), "a-secret");

      registry.change("ops", Map.of("orders.maxThreads", "9", "pay-in.maxThreads", "9"));
    } finally {
      chats.stop(0); // Closing the registry has sent all that waited.
    }

    assertThat(String.join("", slack)).contains("orders", "pay-in");
    assertThat(robot).singleElement().asString().contains("pay-in").doesNotContain("orders");
  }

  private static List<String> record(HttpServer server, String path, String reply) {
    List<String> posted = new CopyOnWriteArrayList<>();
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, reply.length());
            exchange.getResponseBody().write(reply.getBytes(UTF_8));
          }
        });
    return posted;
  }

  private static String blockOf(String page, String language) throws IOException {
    String text = Files.readString(Path.of("../../docs", page));
    return text.split("```" + language, 2)[1].split("```", 2)[0];
  }
}
