package dev.millrace.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Builds an ordered map that holds only strings, numbers, booleans, lists and such maps. */
final class PlainMap {
  private final Map<String, Object> values = new LinkedHashMap<>();

  PlainMap put(String key, Object value) {
    values.put(key, value);
    return this;
  }

  PlainMap putIfPresent(String key, Optional<?> value) {
    value.ifPresent(present -> values.put(key, present));
    return this;
  }

  PlainMap putIfPresent(String key, OptionalInt value) {
    value.ifPresent(present -> values.put(key, present));
    return this;
  }

  PlainMap putIfPresent(String key, OptionalLong value) {
    value.ifPresent(present -> values.put(key, present));
    return this;
  }

  PlainMap putMillis(String key, Optional<Duration> time) {
    return putIfPresent(key, time.map(PlainMap::millis));
  }

  PlainMap putStack(String key, List<StackTraceElement> stack) {
    return put(key, stack.stream().map(StackTraceElement::toString).toList());
  }

  PlainMap putLatencies(String key, Optional<Latencies> times) {
    return putIfPresent(
        key,
        times.map(
            recent ->
                new PlainMap()
                    .put("count", recent.count())
                    .put("p50Millis", millis(recent.percentile(50)))
                    .put("p90Millis", millis(recent.percentile(90)))
                    .put("p99Millis", millis(recent.percentile(99)))
                    .put("p999Millis", millis(recent.percentile(99.9)))
                    .build()));
  }

  Map<String, Object> build() {
    return values;
  }

  private static double millis(Duration time) {
    return NANOSECONDS.convert(time) / 1e6;
  }
}
