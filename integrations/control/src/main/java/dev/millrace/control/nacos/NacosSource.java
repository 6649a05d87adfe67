package dev.millrace.control.nacos;

import static java.util.Objects.requireNonNull;

import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.exception.NacosException;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.internal.ReadLoop;
import org.jspecify.annotations.Nullable;

/**
 * Limits in one Nacos configuration, whose data id's ending gives the {@link #format}. Without a
 * server, the client's failover file or snapshot applies, and the source shows as stale.
 *
 * <p>The client prefers a failover file even while it is connected. That does not show as stale,
 * since the client does not say so reliably.
 */
public final class NacosSource implements ConfigSource {
  private final ConfigService client;
  private final String dataId;
  private final String group;

  /**
   * Makes a source.
   *
   * @param client stays its owner's to shut down
   * @param dataId need not exist yet
   * @param group such as {@code DEFAULT_GROUP}
   */
  public NacosSource(ConfigService client, String dataId, String group) {
    this.client = requireNonNull(client, "client");
    this.dataId = requireNonNull(dataId, "dataId");
    this.group = requireNonNull(group, "group");
  }

  @Override
  public String name() {
    return "Nacos " + group + "/" + dataId;
  }

  @Override
  public AutoCloseable start(Listener listener) {
    ReadLoop loop = new ReadLoop(this, listener, ReadLoop.SAFETY_PERIOD);
    AbstractListener changes =
        new AbstractListener() {
          @Override
          public void receiveConfigInfo(@Nullable String content) {
            loop.wake();
          }
        };
    try {
      client.addListener(dataId, group, changes);
    } catch (NacosException e) {
      throw new IllegalArgumentException("Cannot listen to " + name() + ": " + e.getErrMsg(), e);
    }
    loop.closeAtEnd(() -> client.removeListener(dataId, group, changes));
    return loop.start(() -> read(listener, loop));
  }

  private void read(Listener listener, ReadLoop loop) throws NacosException, ReadLoop.Unavailable {
    boolean wasConnected = isConnected();
    String text = client.getConfig(dataId, group, ReadLoop.TIMEOUT.toMillis());
    if (!isConnected()) {
      if (text == null) {
        throw new ReadLoop.Unavailable("the client is not connected");
      }
      listener.stale("the client is not connected, and serves its copy on disk").onText(text);
      loop.retry();
    } else if (!wasConnected) {
      loop.wake(); // That text may be the copy too.
    } else if (text == null) {
      listener.onUnavailable("there is no such configuration");
    } else {
      listener.onText(text);
    }
  }

  private boolean isConnected() {
    return "UP".equals(client.getServerStatus());
  }
}
