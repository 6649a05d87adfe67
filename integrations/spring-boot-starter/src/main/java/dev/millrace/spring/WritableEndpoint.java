package dev.millrace.spring;

import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RefusedChangeException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/**
 * The endpoint with the operations that change pools. Boot's general settings would turn these on
 * too, so they exist only if the endpoint's own access is {@code unrestricted}.
 */
public class WritableEndpoint extends MillraceEndpoint {
  private static final String SOURCE = "Actuator";

  WritableEndpoint(PoolRegistry registry) {
    super(registry);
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

  /** Boot would leave the reason of an exception out of its reply. */
  private static WebEndpointResponse<Map<String, Object>> invalid(String reason) {
    return new WebEndpointResponse<>(
        Map.of("error", reason), WebEndpointResponse.STATUS_BAD_REQUEST);
  }
}
