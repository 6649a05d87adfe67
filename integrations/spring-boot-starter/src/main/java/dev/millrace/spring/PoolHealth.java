package dev.millrace.spring;

import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RegisteredPool;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** What the health indicator says, whichever Boot's types it says it in. */
record PoolHealth(String status, Map<String, Object> details) {
  static PoolHealth of(PoolRegistry registry, String statusOnAlarm) {
    Map<String, Object> details = new LinkedHashMap<>();
    boolean alarmed = false;
    for (RegisteredPool pool : registry.pools()) {
      Collection<String> alarms = pool.alarms().values();
      details.put(pool.name(), alarms.isEmpty() ? "no alarm" : String.join("; ", alarms));
      alarmed |= !alarms.isEmpty();
    }
    return new PoolHealth(
        alarmed ? statusOnAlarm.toUpperCase(Locale.ROOT).replace('-', '_') : "UP", details);
  }
}
