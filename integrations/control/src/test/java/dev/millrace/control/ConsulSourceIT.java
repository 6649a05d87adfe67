package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.control.consul.ConsulSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Needs {@code consul} on the PATH. */
@Tag("integration")
class ConsulSourceIT extends SourceContract {
  private static final String TOKEN = "a-token-that-may-do-anything";

  private final HttpClient client = HttpClient.newHttpClient();
  private int port;
  private int raftPort;
  private int gossipPort;
  private String data = "data";
  private Process server;

  @Override
  ConfigSource start() throws IOException {
    port = Programs.freePort();
    raftPort = Programs.freePort();
    gossipPort = Programs.freePort();
    server = serverOn(port);
    return sourceWith(TOKEN);
  }

  @Override
  void setMaxThreads(String value) {
    send(port, "PUT", document(value));
  }

  @Override
  void delete() {
    send(port, "DELETE", "");
  }

  @Override
  void restartWithMaxThreads(String value) throws Exception {
    Programs.kill(server);
    int elsewhere = Programs.freePort();
    server = serverOn(elsewhere);
    send(elsewhere, "PUT", document(value));
    Programs.kill(server);
    server = serverOn(port);
  }

  @Override
  void stop() throws InterruptedException {
    Programs.kill(server);
  }

  @Test
  void itFollowsAServerWhoseIndexHasGoneBack() throws Exception {
    MillraceExecutor pool = fixture.pool("orders");
    ConfigSource source = start();
    IntStream.rangeClosed(10, 60).forEach(size -> setMaxThreads(String.valueOf(size)));
    fixture.registry.follow(source);
    Fixture.until("the last value applies", () -> pool.getMaximumPoolSize() == 60);

    data = "restored";
    restartWithMaxThreads("20");

    Fixture.until("the restored value applies", () -> pool.getMaximumPoolSize() == 20);
  }

  @Test
  void aWrongTokenIsReportedAndNeverLogged() throws Exception {
    start();
    setMaxThreads("10");

    fixture.registry.follow(sourceWith("a-wrong-secret"));

    Fixture.until("it is reported", () -> fixture.sourceStatus().contains("status 403"));
    assertThat(fixture.log).noneMatch(line -> line.contains("a-wrong-secret"));
  }

  private ConfigSource sourceWith(String token) {
    return new ConsulSource(
        client, URI.create("http://127.0.0.1:" + port), "shop/all pools", token);
  }

  private Process serverOn(int port) throws IOException {
    String settings =
        """
        disable_update_check = true
        ports { http = %d, server = %d, serf_lan = %d, serf_wan = -1, dns = -1 }
        performance { raft_multiplier = 1 }
        acl { enabled = true, default_policy = "deny", tokens { master = "%s" } }
        """
            .formatted(port, raftPort, gossipPort, TOKEN);
    return Programs.start(
        folder,
        "consul",
        "agent",
        "-server",
        "-bootstrap",
        "-node=test",
        "-bind=127.0.0.1",
        "-data-dir=" + data,
        "-hcl=" + settings);
  }

  private void send(int port, String method, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/v1/kv/shop/all%20pools"))
            .header("X-Consul-Token", TOKEN)
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    Programs.onceUp(
        () ->
            assertThat(client.send(request, HttpResponse.BodyHandlers.ofString()).body().strip())
                .isEqualTo("true"));
  }

  @Test
  void aReplyThatStallsIsGivenUp() throws Exception {
    try (ServerSocket stalling = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      URI address = URI.create("http://127.0.0.1:" + stalling.getLocalPort());
      Thread follower =
          new Thread(
              () ->
                  fixture.registry.follow(
                      new ConsulSource(HttpClient.newHttpClient(), address, "pools", null)));
      follower.start();

      try (Socket client = stalling.accept()) {
        client
            .getOutputStream()
            .write("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nx".getBytes(UTF_8));
        follower.join();
        Fixture.until(
            "it gives up", () -> fixture.sourceStatus().contains("did not answer in time"));
      }
    }
  }
}
