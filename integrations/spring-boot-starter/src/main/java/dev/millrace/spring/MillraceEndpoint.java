package dev.millrace.spring;

import dev.millrace.control.Change;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RefusedChangeException;
import dev.millrace.control.RegisteredPool;
import dev.millrace.monitor.RunningTask;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/**
 * The Actuator endpoint {@code millrace}. It writes only if its access is set to {@code
 * unrestricted}.
 */
@Endpoint(id = "millrace", defaultAccess = Access.READ_ONLY)
public final class MillraceEndpoint {
  private static final String SOURCE = "Actuator";

  private final PoolRegistry registry;

  MillraceEndpoint(PoolRegistry registry) {
    this.registry = registry;
  }

  /** {@return every pool's limits, statistics and alarms, and the history} */
  @ReadOperation
  public Map<String, Object> pools() {
    return Map.of(
        "pools",
        registry.pools().stream().map(RegisteredPool::toMap).toList(),
        "history",
        history(change -> true));
  }

  /** {@return one pool, with its running tasks and its diagnosis, or null if there is none} */
  @ReadOperation
  public @Nullable Map<String, Object> pool(@Selector String name) {
    return registry.pool(name).map(this::describe).orElse(null);
  }

  /** {@return the pool's limits, after those that are given have been changed} */
  @WriteOperation
  public WebEndpointResponse<Map<String, Object>> change(
      @Selector String name,
      @org.springframework.lang.Nullable String coreThreads,
      @org.springframework.lang.Nullable String maxThreads,
      @org.springframework.lang.Nullable String queueCapacity,
      @org.springframework.lang.Nullable String keepAlive,
      @org.springframework.lang.Nullable String rejectIfWaitExceeds,
      @org.springframework.lang.Nullable String expireAfter,
      @org.springframework.lang.Nullable String interruptAfter) {
    Map<String, @Nullable String> given = new LinkedHashMap<>();
    given.put("coreThreads", coreThreads);
    given.put("maxThreads", maxThreads);
    given.put("queueCapacity", queueCapacity);
    given.put("keepAlive", keepAlive);
    given.put("rejectIfWaitExceeds", rejectIfWaitExceeds);
    given.put("expireAfter", expireAfter);
    given.put("interruptAfter", interruptAfter);
    Map<String, String> values = new HashMap<>();
    given.forEach(
        (key, value) ->
            Optional.ofNullable(value).ifPresent(present -> values.put(name + "." + key, present)));
    if (values.isEmpty()) {
      return invalid("Give at least one of " + String.join(", ", given.keySet()));
    }
    try {
      registry.change(SOURCE, values);
      return new WebEndpointResponse<>(
          Map.of("limits", registry.pool(name).orElseThrow().limits().toMap()));
    } catch (RefusedChangeException refusal) {
      return invalid(String.valueOf(refusal.getMessage()));
    }
  }

  /** {@return the change that undid the one with this id} */
  @WriteOperation
  public WebEndpointResponse<Map<String, Object>> undo(long undo) {
    try {
      return new WebEndpointResponse<>(registry.undo(undo, SOURCE).toMap());
    } catch (RefusedChangeException refusal) {
      return invalid(String.valueOf(refusal.getMessage()));
    }
  }

  private Map<String, Object> describe(RegisteredPool pool) {
    Map<String, Object> values = new LinkedHashMap<>(pool.toMap());
    pool.managed()
        .ifPresent(
            own -> values.put("running", own.running().stream().map(RunningTask::toMap).toList()));
    pool.diagnose().ifPresent(diagnosis -> values.put("diagnosis", diagnosis.toMap()));
    values.put(
        "history",
        history(
            change ->
                change.entries().stream().anyMatch(entry -> entry.pool().equals(pool.name()))));
    return values;
  }

  private List<Map<String, Object>> history(Predicate<Change> filter) {
    return registry.history().stream().filter(filter).map(Change::toMap).toList();
  }

  /** Boot would leave the reason of an exception out of its reply. */
  private static WebEndpointResponse<Map<String, Object>> invalid(String reason) {
    return new WebEndpointResponse<>(
        Map.of("error", reason), WebEndpointResponse.STATUS_BAD_REQUEST);
  }
}
