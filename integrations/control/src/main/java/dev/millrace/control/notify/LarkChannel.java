package dev.millrace.control.notify;

import dev.millrace.control.internal.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** A bot takes 100 messages a minute, and answers with a {@code code}. It is signed in the body. */
record LarkChannel(Endpoint endpoint) implements Channel {
  /** The whole request may have 20 KB. */
  private static final int MOST_BYTES = 4_000;

  @Override
  public String name() {
    return endpoint.nameAs("Lark");
  }

  @Override
  public Duration spacing() {
    return Duration.ofMillis(650);
  }

  @Override
  public void send(Notification notification) throws DeliveryException {
    // A text mentions users with the tag <at>.
    String text = Text.cut(notification.text().replace("<", "< "), MOST_BYTES);
    Map<String, Object> body =
        new HashMap<>(Map.of("msg_type", "text", "content", Map.of("text", text)));
    if (endpoint.secret != null) {
      String timestamp = String.valueOf(Instant.now().getEpochSecond());
      body.put("timestamp", timestamp);
      // Unlike DingTalk's, this signature has the timestamp in its key, and signs nothing.
      body.put(
          "sign",
          Base64.getEncoder()
              .encodeToString(Endpoint.hmacSha256(timestamp + "\n" + endpoint.secret, "")));
    }
    endpoint.post(body, reply -> Endpoint.objectOf(reply).getInt("code", -1) == 0);
  }

  @Override
  public String toString() {
    return name();
  }
}
