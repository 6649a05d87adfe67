package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.control.PoolRegistry;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Spring needs lists of the limits that are written by hand. None may lack a limit. */
class EveryLimitTest {
  private static final String WEIGHER = "millrace.pools.orders.weigher=seven";

  @AutoClose final Application application = new Application();

  @Test
  void everyLimitHasAPropertyThatAppliesAtTheStartAndAtARefresh() {
    application
        .with(properties(valuesFrom(10)))
        .with(WEIGHER)
        .start(TaskOptionsTest.Weighers.class);
    assertThat(application.limits("orders").toMap()).isEqualTo(valuesFrom(10));

    application.refresh(properties(valuesFrom(20)));

    assertThat(application.limits("orders").toMap()).isEqualTo(valuesFrom(20));
    assertThat(application.messages()).noneMatch(line -> line.contains("at the next start"));
  }

  @Test
  void theEndpointTakesEveryLimitUnderItsKey() throws Exception {
    application
        .with(properties(valuesFrom(10)))
        .with(WEIGHER)
        .start(TaskOptionsTest.Weighers.class);
    Method change =
        Stream.of(WritableEndpoint.class.getMethods())
            .filter(method -> method.getName().equals("change"))
            .findFirst()
            .orElseThrow();
    List<String> names = Stream.of(change.getParameters()).map(Parameter::getName).toList();
    Map<String, String> wanted = valuesFrom(20);
    assertThat(names).containsAll(Limit.keys());

    change.invoke(
        new WritableEndpoint(application.bean(PoolRegistry.class)),
        names.stream().map(name -> wanted.getOrDefault(name, "orders")).toArray());

    assertThat(application.limits("orders").toMap()).isEqualTo(wanted);
  }

  /** Gives each limit a value of its own, so that two which are swapped show. */
  private static Map<String, String> valuesFrom(int first) {
    Map<String, String> values = new LinkedHashMap<>();
    PoolLimits.of(1, 1, 1, Duration.ZERO)
        .toMap()
        .forEach(
            (key, text) ->
                values.put(
                    key,
                    (first + values.size())
                        + (text.matches("\\d+") || key.equals("queueWeight") ? "" : "s")));
    return values;
  }

  private static String[] properties(Map<String, String> values) {
    return values.entrySet().stream()
        .map(
            limit -> "millrace.pools.orders." + hyphenated(limit.getKey()) + "=" + limit.getValue())
        .toArray(String[]::new);
  }

  private static String hyphenated(String key) {
    return key.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }
}
