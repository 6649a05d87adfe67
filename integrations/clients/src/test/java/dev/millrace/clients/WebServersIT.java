package dev.millrace.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.MillraceExecutor;
import dev.millrace.ShutdownResult;
import dev.millrace.policy.Growth;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two servers on loopback, whose pool is resized and then shut down with requests in flight. */
@Tag("integration")
@Timeout(120)
class WebServersIT {
  private static final int CLIENTS = 12;
  private static final byte[] BODY = "served".getBytes(UTF_8);

  private final MillraceExecutor pool =
      MillraceExecutor.builder("http")
          .threads(1, 2)
          .queueCapacity(100)
          .growth(Growth.THREADS_FIRST)
          .build();
  private final LongAdder handled = new LongAdder();
  private final LongAdder answered = new LongAdder();
  private final AtomicInteger held = new AtomicInteger();
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

  @AfterEach
  void stop() {
    gate.complete(null);
    pool.shutdownNow();
  }

  @Test
  void tomcat(@TempDir Path base) throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setSilent(true);
    tomcat.setBaseDir(base.toString());
    tomcat.setPort(0);
    Connector connector = tomcat.getConnector();
    connector.setProperty("address", "127.0.0.1");
    connector.getProtocolHandler().setExecutor(pool);
    Tomcat.addServlet(
            tomcat.addContext("", null),
            "all",
            new HttpServlet() {
              private static final long serialVersionUID = 1;

              @Override
              protected void doPost(HttpServletRequest request, HttpServletResponse response)
                  throws IOException {
                handle();
                response.getOutputStream().write(BODY);
              }
            })
        .addMapping("/");
    tomcat.start();
    try {
      loadResizeAndShutDown(connector.getLocalPort());
    } finally {
      tomcat.stop();
      tomcat.destroy();
    }
  }

  @Test
  void jdkHttpServer() throws Exception {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.setExecutor(pool);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            handle();
            exchange.sendResponseHeaders(200, BODY.length);
            exchange.getResponseBody().write(BODY);
          }
        });
    server.start();
    try {
      loadResizeAndShutDown(server.getAddress().getPort());
    } finally {
      server.stop(0);
    }
  }

  private void handle() {
    handled.increment();
    CompletableFuture<Void> present = gate;
    if (!present.isDone()) {
      held.incrementAndGet();
      present.join();
    }
    LockSupport.parkNanos(MILLISECONDS.toNanos(2));
  }

  private void loadResizeAndShutDown(int port) throws Exception {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/"))
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    List<CompletableFuture<Void>> clients =
        Stream.generate(
                () ->
                    CompletableFuture.runAsync(
                        () -> sendUntilShutdown(client, request), task -> new Thread(task).start()))
            .limit(CLIENTS)
            .toList();
    Eventually.until("requests flow", () -> answered.sum() > 200);
    pool.resize(pool.limits().withThreads(4, 8));
    Eventually.until("more flow", () -> answered.sum() > 800);
    pool.resize(pool.limits().withThreads(1, 3));
    Eventually.until("the pool shrinks", () -> pool.getPoolSize() <= 3);

    gate = new CompletableFuture<>();
    Eventually.until(
        "every client's request is held or queued",
        () -> held.get() + pool.getQueue().size() >= CLIENTS);
    long before = answered.sum();
    CompletableFuture<ShutdownResult> shutdown =
        CompletableFuture.supplyAsync(
            () -> pool.shutdownGracefully(Duration.ofMinutes(1)), task -> new Thread(task).start());
    Eventually.until("it has shut down", pool::isShutdown);
    gate.complete(null);

    CompletableFuture.allOf(clients.toArray(CompletableFuture[]::new)).get();
    assertThat(shutdown.get().terminated()).isTrue();
    assertThat(shutdown.get().unstarted()).isEmpty();
    assertThat(answered.sum()).isEqualTo(handled.sum()).isEqualTo(before + CLIENTS);
    assertThat(pool.getLargestPoolSize()).isGreaterThan(3);
  }

  private void sendUntilShutdown(HttpClient client, HttpRequest request) {
    while (!pool.isShutdown()) {
      assertThat(client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join().body())
          .isEqualTo(BODY);
      answered.increment();
    }
  }
}
