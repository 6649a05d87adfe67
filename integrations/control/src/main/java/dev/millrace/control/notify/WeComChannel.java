package dev.millrace.control.notify;

import dev.millrace.control.internal.Text;
import java.time.Duration;
import java.util.Map;

/** A robot takes 20 messages a minute, and answers with an {@code errcode}. It has no signing. */
record WeComChannel(Endpoint endpoint) implements Channel {
  private static final int MOST_BYTES = 2_048;

  @Override
  public String name() {
    return endpoint.nameAs("WeCom");
  }

  @Override
  public Duration spacing() {
    return Duration.ofMillis(3_100);
  }

  @Override
  public void send(Notification notification) throws DeliveryException {
    // A text mentions a user as <@id>.
    String text = Text.cut(notification.text().replace("<@", "< @"), MOST_BYTES);
    endpoint.post(
        Map.of("msgtype", "text", "text", Map.of("content", text)),
        reply -> Endpoint.objectOf(reply).getInt("errcode", -1) == 0);
  }

  @Override
  public String toString() {
    return name();
  }
}
