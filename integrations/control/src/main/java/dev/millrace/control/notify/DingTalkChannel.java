package dev.millrace.control.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonWriter;
import dev.millrace.control.internal.Text;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/**
 * A robot takes 20 messages a minute, and answers with an {@code errcode}. It is signed in the
 * query.
 */
record DingTalkChannel(Endpoint endpoint) implements Channel {
  /** The whole request may have 20,000 bytes. */
  private static final int MOST_BYTES = 4_000;

  @Override
  public String name() {
    return endpoint.nameAs("DingTalk");
  }

  @Override
  public Duration spacing() {
    return Duration.ofMillis(3_100);
  }

  @Override
  public void send(Notification notification) throws DeliveryException {
    String query = "";
    if (endpoint.secret != null) {
      long timestamp = System.currentTimeMillis();
      String signature =
          Base64.getEncoder()
              .encodeToString(
                  Endpoint.hmacSha256(endpoint.secret, timestamp + "\n" + endpoint.secret));
      query = "timestamp=" + timestamp + "&sign=" + URLEncoder.encode(signature, UTF_8);
    }
    Map<String, Object> body =
        Map.of(
            "msgtype",
            "text",
            "text",
            Map.of("content", Text.cut(notification.text(), MOST_BYTES)));
    endpoint.post(
        query,
        Map.of(),
        JsonWriter.string(body),
        reply -> Endpoint.objectOf(reply).getInt("errcode", -1) == 0);
  }

  @Override
  public String toString() {
    return name();
  }
}
