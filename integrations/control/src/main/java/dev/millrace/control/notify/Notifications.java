package dev.millrace.control.notify;

import static java.util.Objects.requireNonNull;

import dev.millrace.control.PoolRegistry;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Sends a registry's alarms, their clearing, its changes and its sources' refusals to channels.
 *
 * <pre>{@code
 * Notifications.builder(registry).application("shop").to(Channel.slack(url)).start();
 * }</pre>
 *
 * <p>Sending runs on threads of its own. Alarms go first, and one that fails for a passing reason
 * is kept until it can be sent. What could not be sent is logged.
 *
 * <h2>Order</h2>
 *
 * <p>After alarms come clearings, refusals and changes, but an alarm and its clearing never change
 * places. A repeat replaces an alarm that is still waiting, and any clearing between the two, and
 * says how many times it stands for. A channel that {@linkplain Channel#mergedBytes merges} cuts
 * diagnoses to make room for events, and leaves the events that still do not fit for its next
 * message. When more than 20 events are waiting, or a diagnosis would hold up an alarm, the pool's
 * figures stand in for the diagnosis.
 *
 * <h2>Failures</h2>
 *
 * <ul>
 *   <li>If the service asks for a pause, as by {@code Retry-After}, the channel waits for up to an
 *       hour, and a random time more.
 *   <li>After no connection, a time-out, or status 408, 429 or 5xx, it tries again. The pauses grow
 *       from a second to a minute. On a shared robot it waits for this instance's next turn.
 *   <li>After an unknown error inside a 2xx reply, DingTalk's and Lark's channels try again too.
 *       WeCom's drops the event.
 *   <li>After a 2xx reply that says neither yes nor no, it sends the message three times at most.
 *   <li>After a bad token, signature, keyword or mailbox, or another status, it drops the event. A
 *       merged message is first taken apart, to find the event at fault.
 * </ul>
 *
 * <p>Alarms, clearings and refusals are kept until they can be sent, and a change gets eight
 * attempts. If only the reply was lost, a message arrives twice. Each channel keeps up to 1,000
 * events, of which 100 may be changes and refusals. When it is full it drops the oldest of the
 * least urgent, and its next merged message gives the count.
 *
 * <h2>HTTP and threads</h2>
 *
 * <p>The built-in channels use the JDK's {@code HttpClient}, with HTTP/1.1 and the JVM's default
 * {@code SSLContext} and HTTP proxy settings. That client cannot use a SOCKS proxy, so a channel
 * whose address has one fails, and logs why. An attempt ends after ten seconds, reads at most 8 KB
 * of the reply, and follows no redirect.
 *
 * <p>Each channel has a thread, and its client has a few. They start with the first message, are
 * daemons, and inherit no thread-local value. Closing ends them, except that before Java 21 a
 * client's threads end only once it has been garbage collected.
 */
public final class Notifications implements AutoCloseable {
  private final Duration drainTime;

  private final Routes routes;
  private final Composer composer;
  private final Runnable unsubscribe;

  private Notifications(Builder builder, String application) {
    String instance =
        builder.instance != null ? builder.instance : defaultInstance(builder.registry);
    this.drainTime = builder.drainTime;
    this.routes = builder.routes.build(builder.announcesSourceChanges, builder::senderFor);
    this.composer = new Composer(builder.registry, application, instance, routes);
    this.unsubscribe = builder.registry.subscribe(composer::accept);
  }

  /**
   * {@return a builder}
   *
   * @param registry whose events to send; closing it closes the notifications too
   */
  public static Builder builder(PoolRegistry registry) {
    return new Builder(requireNonNull(registry, "registry"));
  }

  /**
   * Sends what is waiting, for up to five seconds, and stops. What a service has asked to be kept
   * back for longer is logged.
   */
  @Override
  public void close() {
    unsubscribe.run();
    long deadline = System.nanoTime() + drainTime.toNanos();
    composer.close(drainTime);
    Sender.closeAll(routes.senders(), deadline);
  }

  /** Returns the process's number and the instance's name, as in {@code 812@web-3}. */
  private static String defaultInstance(PoolRegistry registry) {
    return ProcessHandle.current().pid() + "@" + registry.instance();
  }

  /** Collects the channels and the names. It is not thread-safe. */
  public static final class Builder {
    private static final int LARGEST_FLEET = 10_000;

    private final PoolRegistry registry;
    private final Routes.Builder routes = new Routes.Builder();
    private OptionalInt fleetSize = OptionalInt.empty();
    private boolean announcesSourceChanges;
    private @Nullable String application;
    private @Nullable String instance;

    /** Tests shorten it. */
    Duration firstPause = Duration.ofSeconds(1);

    /** Tests lengthen it. */
    Duration drainTime = Duration.ofSeconds(5);

    private Builder(PoolRegistry registry) {
      this.registry = registry;
    }

    /**
     * Names the application in every message. It is required.
     *
     * @param name any
     * @return this builder
     */
    public Builder application(String name) {
      application = requireNonNull(name, "application");
      return this;
    }

    /**
     * Names this JVM in every message. The default is its process's number and {@link
     * PoolRegistry#instance}.
     *
     * @param name any
     * @return this builder
     */
    public Builder instance(String name) {
      instance = requireNonNull(name, "instance");
      return this;
    }

    /**
     * Adds a channel.
     *
     * @param channel gets the notifications of every pool
     * @return this builder
     */
    public Builder to(Channel channel) {
      return to(channel, "*");
    }

    /**
     * Adds a channel for some pools. An event goes to every channel that matches its pool, once. A
     * refusal that names no pool, or one that no channel matches, goes to all.
     *
     * <p>Any other event that matches no channel is only logged.
     *
     * @param channel gets the notifications of those pools
     * @param pools their names, in which {@code *} stands for any characters
     * @return this builder
     * @throws IllegalArgumentException if there is no name, or a blank one
     */
    public Builder to(Channel channel, String... pools) {
      routes.add(requireNonNull(channel, "channel"), List.of(pools));
      return this;
    }

    /**
     * Sends the changes that come from a {@linkplain PoolRegistry#follow source} to chats and
     * e-mail too. Every instance that follows the source then announces the same edit.
     *
     * @return this builder
     */
    public Builder announceSourceChanges() {
      announcesSourceChanges = true;
      return this;
    }

    /**
     * Says how many instances share a robot of DingTalk or WeCom, or another channel with a
     * {@linkplain Channel#fleetQuota quota}.
     *
     * <p>Up to 20 divide such a robot's 20 messages a minute among them, and nothing else waits. In
     * a larger fleet each message, even an alarm, waits a random time of up to nine seconds for
     * each instance. By default an instance sends at most one message a minute: a new alarm at
     * once, and other news after a random time that suits 100 instances.
     *
     * <p>With the default, a clearing, refusal or change waits up to 15 minutes, and a repeated
     * alarm 15 to 30. Over 20 instances that raise an alarm in the same minute still shut the
     * robot, and the rest of them are heard after it opens again. In a fleet of over 20, a repeated
     * alarm waits 9 to 18 seconds for each instance, and an alarm on one instance alone waits as
     * long as any. Whatever waits rides along with any message that goes sooner.
     *
     * @param instances of every application that uses the robot, from 1 to 10,000
     * @return this builder
     * @throws IllegalArgumentException if it is outside that range
     */
    public Builder fleetSize(int instances) {
      if (instances < 1 || instances > LARGEST_FLEET) {
        throw new IllegalArgumentException(
            "A fleet's size must be from 1 to " + LARGEST_FLEET + ", but is " + instances);
      }
      fleetSize = OptionalInt.of(instances);
      return this;
    }

    /**
     * Starts sending.
     *
     * @return what stops it
     * @throws IllegalStateException without an application or a channel, or if the registry is
     *     closed
     */
    public Notifications start() {
      if (application == null || routes.isEmpty()) {
        throw new IllegalStateException("Notifications need application(name) and to(channel)");
      }
      Notifications started = new Notifications(this, application);
      registry.closeWithRegistry(started);
      return started;
    }

    private Sender senderFor(Channel channel) {
      Share share = Share.of(channel.fleetQuota(), fleetSize);
      Pace pace = new Pace(share, firstPause, System::nanoTime, new Random());
      return new Sender(new Outbox(channel, pace));
    }
  }
}
