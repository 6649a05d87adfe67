package dev.millrace.control.notify;

import dev.millrace.control.PoolEvent;
import dev.millrace.control.internal.Text;
import dev.millrace.monitor.Diagnosis;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One message for a {@link Channel}: an event, where it happened, and the pool's state just after
 * it.
 */
public final class Notification {
  private final String application;
  private final String instance;
  private final PoolEvent event;
  private final Map<String, Object> pool;
  private final @Nullable Diagnosis diagnosis;

  Notification(
      String application,
      String instance,
      PoolEvent event,
      Map<String, Object> pool,
      @Nullable Diagnosis diagnosis) {
    this.application = application;
    this.instance = instance;
    this.event = event;
    this.pool = pool;
    this.diagnosis = diagnosis;
  }

  /** {@return what happened} */
  public PoolEvent event() {
    return event;
  }

  /** {@return one line that names the application, the instance and the event} */
  public String title() {
    return Text.oneLine("[" + application + " on " + instance + "] " + event);
  }

  /** {@return the title, the time, and the diagnosis or else the pool's figures, as plain text} */
  public String text() {
    String state =
        diagnosis != null
            ? diagnosis.toString()
            : pool.get("stats") instanceof Map<?, ?> stats
                ? stats.get("activeThreads")
                    + " of "
                    + stats.get("threads")
                    + " threads active (max "
                    + stats.get("maxThreads")
                    + "); "
                    + stats.get("queueDepth")
                    + " queued"
                : "";
    return (title() + "\n" + event.time().truncatedTo(ChronoUnit.SECONDS) + "\n" + state).strip();
  }

  /** {@return all of it as plain values, which is what a JSON webhook gets} */
  public Map<String, Object> toMap() {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("application", application);
    values.put("instance", instance);
    values.putAll(event.toMap());
    values.put("text", text());
    if (!pool.isEmpty()) {
      values.put("state", pool);
    }
    if (diagnosis != null) {
      values.put("diagnosis", diagnosis.toMap());
    }
    return values;
  }
}
