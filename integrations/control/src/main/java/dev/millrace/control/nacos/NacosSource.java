package dev.millrace.control.nacos;

import static java.util.Objects.requireNonNull;

import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.exception.NacosException;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.internal.ReadLoop;
import org.jspecify.annotations.Nullable;

/** Limits in one Nacos configuration, as the text of a properties file. */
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
    return loop.start(
        () -> {
          boolean wasConnected = isConnected();
          String text = client.getConfig(dataId, group, ReadLoop.TIMEOUT.toMillis());
          // Without a server, the client answers from a copy on disk, which may be old.
          if (!wasConnected || !isConnected()) {
            throw new ReadLoop.Unavailable("the client is not connected");
          }
          if (text == null) {
            listener.onUnavailable("there is no such configuration");
          } else {
            listener.onText(text);
          }
        });
  }

  private boolean isConnected() {
    return "UP".equals(client.getServerStatus());
  }
}
