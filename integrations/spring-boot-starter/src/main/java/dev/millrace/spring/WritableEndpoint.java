package dev.millrace.spring;

import dev.millrace.control.Change;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RefusedChangeException;
import dev.millrace.policy.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/**
 * The endpoint with the operations that change pools. Boot's general settings would turn these on
 * too, so they exist only if the endpoint's own access is {@code unrestricted}.
 *
 * <p>{@code management.endpoints.access.max-permitted} still caps that. The same holds over HTTP
 * and JMX.
 */
public class WritableEndpoint extends MillraceEndpoint {
  private static final String SOURCE = "Actuator";

  WritableEndpoint(PoolRegistry registry) {
    super(registry);
  }

  /**
   * {@return the pool's limits, after those that are given have been changed, any notes on that,
   * and those that are not yet reached}
   */
  @WriteOperation
  public WebEndpointResponse<Map<String, Object>> change(
      @Selector String name,
      @org.springframework.lang.Nullable String coreThreads,
      @org.springframework.lang.Nullable String maxThreads,
      @org.springframework.lang.Nullable String queueCapacity,
      @org.springframework.lang.Nullable String keepAlive,
      @org.springframework.lang.Nullable String shedLoad,
      @org.springframework.lang.Nullable String rejectIfWaitExceeds,
      @org.springframework.lang.Nullable String expireAfter,
      @org.springframework.lang.Nullable String interruptAfter,
      @org.springframework.lang.Nullable String queueWeight) {
    // Actuator takes only named parameters. These are in the order of the limits.
    @Nullable String[] given = {
      coreThreads,
      maxThreads,
      queueCapacity,
      keepAlive,
      shedLoad,
      rejectIfWaitExceeds,
      expireAfter,
      interruptAfter,
      queueWeight
    };
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < given.length; i++) {
      if (given[i] != null) {
        values.put(name + "." + Limit.keys().get(i), given[i]);
      }
    }
    if (values.isEmpty()) {
      return invalid("Give at least one of " + String.join(", ", Limit.keys()));
    }
    try {
      Optional<Change> change = registry.change(SOURCE, values);
      return new WebEndpointResponse<>(
          Map.of(
              "limits", registry.pool(name).orElseThrow().limits().toMap(),
              "notes", change.map(Change::notes).orElse(List.of()),
              "unreached", change.map(Change::unreached).orElse(List.of())));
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
  static WebEndpointResponse<Map<String, Object>> invalid(String reason) {
    return new WebEndpointResponse<>(
        Map.of("error", reason), WebEndpointResponse.STATUS_BAD_REQUEST);
  }
}
