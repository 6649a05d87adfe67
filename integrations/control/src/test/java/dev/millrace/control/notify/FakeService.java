package dev.millrace.control.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.grack.nanojson.JsonObject;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A chat service on loopback. It records requests, and gives the replies that the test has lined
 * up.
 */
final class FakeService implements AutoCloseable {
  static final String KEY = "key-0123456789";

  record Request(String query, Headers headers, String body) {
    JsonObject json() {
      return Endpoint.objectOf(body);
    }
  }

  private record Reply(int status, String body) {}

  final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  FakeService() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  URI url() {
    return URI.create(
        "http://127.0.0.1:" + server.getAddress().getPort() + "/robot/send?access_token=" + KEY);
  }

  void willReply(int status, String body) {
    replies.add(new Reply(status, body));
  }

  Request next() throws InterruptedException {
    return requireNonNull(requests.poll(60, SECONDS), "a request");
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(
          new Request(
              exchange.getRequestURI().getRawQuery(),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      Reply reply = requireNonNullElse(replies.poll(), new Reply(200, "{}"));
      exchange.getResponseHeaders().set("Retry-After", reply.status() == 429 ? "7" : "0");
      exchange.sendResponseHeaders(reply.status(), 0);
      exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
    }
  }
}
