package dev.millrace.control;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.MillraceExecutor;
import dev.millrace.control.internal.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One web page that shows a registry's pools and changes their limits, and the JSON API behind it.
 *
 * <pre>{@code
 * Console console = Console.builder(registry).port(8990).token(token).start();
 * }</pre>
 *
 * <p>It listens on loopback unless told otherwise. Without a token it is read-only. On any other
 * address, or behind a proxy, it needs the token for everything. It speaks plain HTTP, and has
 * threads of its own.
 *
 * <p>A request counts as proxied if it uses HTTP/1.0, or has a header such as {@code Forwarded},
 * {@code X-Forwarded-For}, {@code X-Real-IP} or {@code Via}. A tunnel or a proxy that shows none of
 * these looks like a local user, so name it with {@link Builder#allowHost}. A foreign page may link
 * to the console, but can neither read an answer nor make a change. Over TLS and on loopback, where
 * browsers say who asks, its other requests are refused too. The console's own page makes no
 * request to another host.
 *
 * <h2>The API</h2>
 *
 * <ul>
 *   <li>{@code GET /api/pools} gives the {@code pools}, the {@code instance}, the {@code unwatched}
 *       pools and the state of the {@code sources}. Each pool has its {@code name}, {@code limits},
 *       {@code thresholds}, {@code unreached} limits, {@code stats} and {@code alarms}.
 *   <li>{@code GET /api/pools/NAME} gives one pool, and adds its {@code series}, {@code labels},
 *       {@code events} and {@code history}. A Millrace pool also has its {@code running} tasks.
 *   <li>{@code GET /api/pools/NAME/diagnosis} gives its diagnosis, and the {@code time} at which
 *       that was made. Requests within two seconds share one.
 *   <li>{@code PUT /api/pools/NAME/limits} takes an object of limits and thresholds. It gives the
 *       new {@code limits}, and the {@code change} if there was one.
 *   <li>{@code GET /api/changes} gives the history.
 *   <li>{@code POST /api/changes/ID/undo} gives the {@code change} that undid it. The numbers start
 *       again with the application, so add {@code ?time=} and the change's {@code time}. The
 *       request then gets 409 if the number now belongs to another change.
 * </ul>
 *
 * <p>A pool's name can go in the query instead, as in {@code /api/pools/-/limits?name=a%2Fb}. Use
 * that for a name of one or two dots, and behind a proxy for a name with a slash. A request may
 * have a body of 4,096 bytes, and may take five seconds.
 */
public final class Console implements AutoCloseable {
  private static final int THREADS = 32;
  private static final int WAITING_REQUESTS = 64;

  private final HttpServer server;
  private final MillraceExecutor threads;
  private final URI uri;
  private final AtomicBoolean closed = new AtomicBoolean();

  private Console(Builder builder) throws IOException {
    ConsoleAccess access = new ConsoleAccess(builder.token, builder.address, builder.hosts);
    server = HttpServer.create(new InetSocketAddress(builder.address, builder.port), 0);
    // The server reads requests and writes replies on these threads. An interrupt closes the
    // connection.
    threads =
        Daemons.pool("console", THREADS, WAITING_REQUESTS)
            .interruptAfter(builder.requestTime)
            .build();
    server.setExecutor(threads);
    server.createContext("/", new ConsoleHandler(access, new ConsoleApi(builder.registry)));
    Daemons.await(Daemons.start("console", server::start)); // Its thread is then a daemon too.
    InetAddress shown =
        builder.address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : builder.address;
    String host =
        shown instanceof Inet6Address ? "[" + shown.getHostAddress() + "]" : shown.getHostAddress();
    uri = URI.create("http://" + host + ":" + server.getAddress().getPort() + "/");
  }

  /**
   * {@return a builder}
   *
   * @param registry whose pools to show; closing it closes the console too
   */
  public static Builder builder(PoolRegistry registry) {
    return new Builder(requireNonNull(registry, "registry"));
  }

  /** {@return the address of the page, such as {@code http://127.0.0.1:8990/}} */
  public URI uri() {
    return uri;
  }

  /** Closes its port and ends its threads. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      server.stop(0);
      threads.shutdownGracefully(Duration.ofSeconds(1));
    }
  }

  /** Collects the options. It is not thread-safe. */
  public static final class Builder {
    private final PoolRegistry registry;
    private final Set<String> hosts = new HashSet<>();
    private InetAddress address = InetAddress.getLoopbackAddress();
    private int port;
    private @Nullable String token;

    /** The longest that a client may take over one request. Tests shorten it. */
    Duration requestTime = Duration.ofSeconds(5);

    private Builder(PoolRegistry registry) {
      this.registry = registry;
    }

    /**
     * Sets the port.
     *
     * @param number 0, the default, takes any free one
     * @return this builder
     */
    public Builder port(int number) {
      if (number < 0 || number > 65_535) {
        throw new IllegalArgumentException("port must be from 0 to 65535, but is " + number);
      }
      port = number;
      return this;
    }

    /**
     * Sets where it listens. Any address but loopback needs a {@link #token}.
     *
     * @param local one of this machine's, or the wildcard
     * @return this builder
     */
    public Builder address(InetAddress local) {
      address = requireNonNull(local, "address");
      return this;
    }

    /**
     * Allows changes, to whoever sends {@code Authorization: Bearer} and this.
     *
     * @param secret long and random, of visible ASCII characters
     * @return this builder
     */
    public Builder token(String secret) {
      if (!requireNonNull(secret, "token").strip().matches("\\p{Graph}+")) {
        throw new IllegalArgumentException(
            "A token must consist of visible ASCII characters, and have at least one");
      }
      token = secret.strip();
      return this;
    }

    /**
     * Accepts a name in the {@code Host} and {@code Origin} headers, with any port: the name under
     * which browsers reach a proxy. By default it accepts only {@code localhost} and its own
     * addresses. With any other name, every request needs the {@link #token}, whatever {@code Host}
     * it has, since a proxy may rewrite that.
     *
     * @param name without a port
     * @return this builder
     */
    public Builder allowHost(String name) {
      hosts.add(name.toLowerCase(Locale.ROOT));
      return this;
    }

    /**
     * Opens the port, and has the registry {@linkplain PoolRegistry#watch(Alarms) watch} its pools.
     *
     * @return the running console
     * @throws IllegalStateException if the address or an allowed host needs a token, or the
     *     registry is closed
     * @throws UncheckedIOException if the port cannot be opened
     */
    public Console start() {
      try {
        Console console = new Console(this);
        registry.closeWithRegistry(console);
        registry.startWatching();
        return console;
      } catch (IOException e) {
        throw new UncheckedIOException(
            "The console cannot listen on "
                + address.getHostAddress()
                + ":"
                + port
                + ": "
                + e.getMessage(),
            e);
      }
    }
  }
}
