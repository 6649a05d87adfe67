package dev.millrace.control.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import dev.millrace.control.internal.Daemons;
import dev.millrace.control.internal.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * An address that takes JSON, and its secret. Neither ever reaches a message. It uses {@link
 * HttpURLConnection}, since on Java 17 an {@code HttpClient} has threads that cannot be stopped.
 */
final class Endpoint {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int LONGEST_REPLY = 8_192;
  private static final int LONGEST_EXCERPT = 200;

  /** A part of an address that is shorter than this is a word such as "send", and no secret. */
  private static final int SHORTEST_SECRET = 6;

  final @Nullable String secret;
  private final URI url;

  Endpoint(URI url, @Nullable String secret) {
    if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      throw new IllegalArgumentException(
          "A channel's address must begin with http:// or https:// and name a host");
    }
    this.url = url;
    this.secret = secret == null || secret.isBlank() ? null : secret.strip();
  }

  String nameAs(String service) {
    return service + " at " + url.getHost();
  }

  static byte[] hmacSha256(String key, String data) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
      return mac.doFinal(data.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has HmacSHA256", e);
    }
  }

  /** Returns a reply as an object, which is empty if it is none. */
  static JsonObject objectOf(String reply) {
    try {
      return JsonParser.object().from(reply);
    } catch (JsonParserException | StackOverflowError notAnObject) {
      return new JsonObject();
    }
  }

  void post(Map<String, ?> body, Predicate<String> isSuccess) throws DeliveryException {
    post("", Map.of(), JsonWriter.string(body), isSuccess);
  }

  /**
   * Posts once.
   *
   * @param query is added to the address
   * @param isSuccess judges the body of a reply whose status is 2xx
   */
  void post(String query, Map<String, String> headers, String body, Predicate<String> isSuccess)
      throws DeliveryException {
    String address =
        url.toASCIIString()
            + (query.isEmpty() ? "" : url.getRawQuery() == null ? "?" : "&")
            + query;
    HttpURLConnection connection = null;
    Thread deadline = null;
    try {
      connection = (HttpURLConnection) URI.create(address).toURL().openConnection();
      deadline = disconnectLater(connection);
      send(connection, headers, body.getBytes(UTF_8));
      int status = connection.getResponseCode();
      String reply = read(status < 400 ? connection.getInputStream() : connection.getErrorStream());
      if (status / 100 != 2 || !isSuccess.test(reply)) {
        boolean mayPass = status / 100 == 2 || status == 408 || status == 429 || status >= 500;
        throw new DeliveryException(
            "status " + status + ", " + excerpt(reply, address),
            mayPass ? Duration.ofSeconds(connection.getHeaderFieldInt("Retry-After", 0)) : null);
      }
    } catch (HttpRetryException refused) {
      throw new DeliveryException("status " + refused.responseCode(), null);
    } catch (IOException failure) {
      throw new DeliveryException(excerpt(failure.toString(), address), Duration.ZERO);
    } finally {
      if (deadline != null) {
        Daemons.stop(deadline);
      }
      if (connection != null) {
        connection.disconnect();
      }
    }
  }

  /**
   * Ends an attempt that takes too long, or whose thread is interrupted. No time-out ends the
   * reading of headers that trickle in, and no interrupt ends any reading.
   */
  private static Thread disconnectLater(HttpURLConnection connection) {
    Thread sender = Thread.currentThread();
    long deadline = System.nanoTime() + TIMEOUT.multipliedBy(2).toNanos();
    return Daemons.start(
        "deadline",
        () -> {
          try {
            while (true) {
              Thread.sleep(POLL.toMillis());
              if (sender.isInterrupted() || System.nanoTime() - deadline > 0) {
                connection.disconnect();
              }
            }
          } catch (InterruptedException attemptEnded) {
            // There is nothing left to cut short.
          }
        });
  }

  private static void send(HttpURLConnection connection, Map<String, String> headers, byte[] body)
      throws IOException {
    connection.setConnectTimeout((int) TIMEOUT.toMillis());
    connection.setReadTimeout((int) TIMEOUT.toMillis());
    connection.setInstanceFollowRedirects(false);
    connection.setRequestMethod("POST");
    connection.setRequestProperty("Content-Type", "application/json; charset=utf-8");
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("Connection", "close");
    headers.forEach(connection::setRequestProperty);
    connection.setDoOutput(true);
    connection.setFixedLengthStreamingMode(
        body.length); // Otherwise the JDK may repeat the request.
    try (OutputStream out = connection.getOutputStream()) {
      out.write(body);
    }
  }

  /** The read time-out is for each byte, so a reply that trickles needs a deadline too. */
  private static String read(@Nullable InputStream in) throws IOException {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    for (int next = in == null ? -1 : in.read();
        next >= 0 && reply.size() < LONGEST_REPLY;
        next = requireNonNull(in).read()) {
      reply.write(next);
      if (System.nanoTime() - deadline > 0) {
        throw new SocketTimeoutException("The reply took too long");
      }
    }
    return reply.toString(UTF_8);
  }

  /** A reply or an exception may repeat the address. */
  private String excerpt(String text, String address) {
    String shown = secret == null ? text : text.replace(secret, "***");
    String tail =
        address.substring(address.indexOf(url.getHost()) + url.getHost().length())
            + "/"
            + url.getRawUserInfo();
    for (String part : tail.split("[/?&=:#]", -1)) {
      if (part.length() >= SHORTEST_SECRET) {
        shown = shown.replace(part, "***").replace(URLDecoder.decode(part, UTF_8), "***");
      }
    }
    return Text.cut(Text.oneLine(shown), LONGEST_EXCERPT);
  }
}
