package dev.millrace.control.notify;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Somewhere to send notifications. Any method that a later version adds will have a default. */
public interface Channel {
  /** {@return how the log names it} It must hold no secret. */
  String name();

  /**
   * Makes one attempt, with a time-out. It is called on a thread that serves only this channel.
   *
   * @param notification what to send
   * @throws DeliveryException if it did not arrive
   */
  void send(Notification notification) throws DeliveryException;

  /** {@return the least time between two attempts, for a service that limits their rate} */
  default Duration spacing() {
    return Duration.ZERO;
  }

  /**
   * {@return the most bytes of UTF-8 in the {@linkplain Notification#text text} of a message that
   * merges what is waiting} It is asked once. The default is 0, for one event in each message.
   * Anything from 1 to 500 counts as 500.
   */
  default int mergedBytes() {
    return 0;
  }

  /**
   * {@return how many messages a minute the service takes from all instances together, if it shuts
   * them all out for sending more} Each instance then keeps to {@linkplain
   * Notifications.Builder#fleetSize its share}. It is asked once. The default is 0, for no such
   * limit.
   */
  default int fleetQuota() {
    return 0;
  }

  /**
   * {@return whether it gets the changes that come from a source, even without {@link
   * Notifications.Builder#announceSourceChanges}} It is asked once. The default is true, and the
   * chats and e-mail say false.
   */
  default boolean wantsSourceChanges() {
    return true;
  }

  /**
   * {@return a channel for each recipient, if one can fail while the others do not} Each has a
   * queue of its own, so that it neither holds up the others nor has them get a message twice. It
   * is asked once. The default is none, so that this channel sends itself.
   */
  default List<Channel> perRecipient() {
    return List.of();
  }

  /**
   * {@return a channel that posts {@link Notification#toMap} as JSON} With a secret, the header
   * {@code X-Millrace-Signature} is {@code sha256=} and the hexadecimal HMAC-SHA256 of the header
   * {@code X-Millrace-Timestamp}, a dot, and the body.
   *
   * @param url its address, which may hold a secret
   * @param secret signs each request; null for none
   * @throws IllegalArgumentException unless the address is HTTP or HTTPS
   */
  static Channel webhook(URI url, @Nullable String secret) {
    return new WebhookChannel(new Endpoint(url, secret));
  }

  /**
   * {@return a channel to one of Slack's incoming webhooks}
   *
   * <p>A message has up to 4,000 bytes.
   *
   * @param url the robot's webhook, which is a secret
   * @throws IllegalArgumentException unless the address is HTTP or HTTPS
   */
  static Channel slack(URI url) {
    return new SlackChannel(new Endpoint(url, null));
  }

  /**
   * {@return a channel to a custom robot of DingTalk}
   *
   * <p>A message has up to 4,000 bytes. If the robot says that it is over its limit, the channel
   * waits ten minutes.
   *
   * @param url the robot's webhook, which is a secret
   * @param secret the robot's signing secret; null if it has none
   * @throws IllegalArgumentException unless the address is HTTP or HTTPS
   */
  static Channel dingTalk(URI url, @Nullable String secret) {
    return new DingTalkChannel(new Endpoint(url, secret));
  }

  /**
   * {@return a channel to a group robot of WeCom}
   *
   * <p>A message has up to 2,048 bytes. If the robot says that it is over its limit, the channel
   * waits a minute.
   *
   * @param url the robot's webhook, which is a secret
   * @throws IllegalArgumentException unless the address is HTTP or HTTPS
   */
  static Channel weCom(URI url) {
    return new WeComChannel(new Endpoint(url, null));
  }

  /**
   * {@return a channel to a custom bot of Lark or Feishu}
   *
   * <p>A message has up to 4,000 bytes. If the bot says that it is over its limit, the channel
   * waits as long as the header {@code x-ogw-ratelimit-reset} asks.
   *
   * @param url the robot's webhook, which is a secret
   * @param secret the bot's signing secret; null if it has none
   * @throws IllegalArgumentException unless the address is HTTP or HTTPS
   */
  static Channel lark(URI url, @Nullable String secret) {
    return new LarkChannel(new Endpoint(url, secret));
  }
}
