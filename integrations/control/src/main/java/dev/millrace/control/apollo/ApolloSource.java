package dev.millrace.control.apollo;

import static java.util.Objects.requireNonNull;

import com.ctrip.framework.apollo.Config;
import com.ctrip.framework.apollo.ConfigChangeListener;
import com.ctrip.framework.apollo.core.ConfigConsts;
import com.ctrip.framework.apollo.enums.ConfigSourceType;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.DocumentFormat;
import dev.millrace.control.internal.ReadLoop;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Limits in one Apollo namespace of properties, YAML or JSON. If the application starts while
 * Apollo is out of reach, the client serves its last local copy, and that applies.
 *
 * <p>That copy does not show as stale, since the client does not say so reliably.
 */
public final class ApolloSource implements ConfigSource {
  private final Config config;
  private final String namespace;

  /**
   * Makes a source.
   *
   * @param config as from {@code ConfigService.getConfig(namespace)}
   * @param namespace its name, for the history
   */
  public ApolloSource(Config config, String namespace) {
    this.config = requireNonNull(config, "config");
    this.namespace = requireNonNull(namespace, "namespace");
  }

  @Override
  public String name() {
    return "Apollo " + namespace;
  }

  /**
   * The client calls listeners on many threads, in no order, so its events serve only to wake the
   * loop.
   */
  @Override
  public AutoCloseable start(Listener listener) {
    ReadLoop loop = new ReadLoop(this, listener, ReadLoop.SAFETY_PERIOD);
    ConfigChangeListener changes = event -> loop.wake();
    config.addChangeListener(changes);
    loop.closeAtEnd(() -> config.removeChangeListener(changes));
    return loop.start(
        () -> {
          if (config.getSourceType() == ConfigSourceType.NONE) {
            listener.onUnavailable("the client has not loaded that namespace");
          } else {
            report(oneRelease(), listener);
          }
        });
  }

  /** The client turns YAML into keys, but hands JSON over as one text. */
  private void report(Map<String, String> values, Listener listener) {
    String text = values.get(ConfigConsts.CONFIG_FILE_CONTENT_KEY);
    if (text != null && values.size() == 1 && format() != DocumentFormat.PROPERTIES) {
      listener.onText(text);
    } else {
      listener.onValues(values);
    }
  }

  /** Keys are read one by one, so a reading may mix two releases unless the next one agrees. */
  private Map<String, String> oneRelease() {
    Map<String, String> values = read();
    for (Map<String, String> again = read(); !again.equals(values); again = read()) {
      values = again;
    }
    return values;
  }

  private Map<String, String> read() {
    return config.getPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, key -> config.getProperty(key, "")));
  }
}
