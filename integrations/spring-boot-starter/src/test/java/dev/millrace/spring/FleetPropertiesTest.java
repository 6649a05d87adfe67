package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.control.Change;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.PoolRegistry;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Live thresholds, keys for one instance, and the starter's file as a source's document. */
@Tag("slow")
class FleetPropertiesTest {
  @AutoClose final Application application = new Application().with(Application.ORDERS);

  private String waitAbove(String pool) {
    return application.registered(pool).thresholds().get("alarms.waitAbove");
  }

  @Test
  void aRefreshChangesThresholds() {
    application
        .with(
            "millrace.pools.mail.max-threads=1",
            "millrace.pools.mail.queue-capacity=1",
            "millrace.pools.mail.alarms.wait-above=10s")
        .start();

    application.refresh("millrace.alarms.wait-above=2s");
    assertThat(Stream.of("orders", "mail").map(this::waitAbove)).containsExactly("2s", "10s");

    application.refresh(
        "millrace.pools.orders.alarms.wait-above=off", "millrace.pools.mail.alarms.wait-above=");
    assertThat(Stream.of("orders", "mail").map(this::waitAbove)).containsExactly("off", "2s");

    application.refresh("millrace.alarms.wait-above=", "millrace.pools.orders.alarms.wait-above=");
    assertThat(Stream.of("orders", "mail").map(this::waitAbove)).containsExactly("10s", "10s");
    assertThat(application.messages()).noneMatch(line -> line.contains("next start"));
  }

  @Test
  void aBadThresholdLeavesTheLimits() {
    application
        .start()
        .refresh("millrace.alarms.queue-share=80", "millrace.pools.orders.max-threads=9");

    assertThat(application.limits("orders").maxThreads()).isEqualTo(4);
    assertThat(application.bean(PoolRegistry.class).history())
        .singleElement()
        .asString()
        .contains("millrace.alarms", "80");
  }

  @Test
  void aPropertyCanBeTriedOnOneInstance() {
    String here = "millrace.instances.web-3.example.test.pools.orders.max-threads=";
    application
        .with(
            "millrace.instance=WEB-3.example.test",
            here + "6",
            "millrace.instances.web-33.pools.orders.max-treads=many")
        .start();
    assertThat(application.limits("orders").maxThreads()).isEqualTo(6);
    assertThat(application.bean(PoolRegistry.class).instance()).isEqualTo("WEB-3.example.test");

    application.refresh(here + "7");
    assertThat(application.limits("orders").maxThreads()).isEqualTo(7);

    application.refresh(here, "millrace.instances.web-33.pools.orders.growth=threads-first");
    assertThat(application.limits("orders").maxThreads()).isEqualTo(4);
    assertThat(application.messages()).noneMatch(line -> line.contains("next start"));
  }

  static Stream<String> properties() {
    return namesIn("millrace", MillraceProperties.class);
  }

  private static Stream<String> namesIn(String prefix, Class<?> group) {
    return Stream.of(group.getRecordComponents())
        .flatMap(part -> namesOf(prefix + "." + PropertyNames.dashed(part.getName()), part));
  }

  private static Stream<String> namesOf(String name, RecordComponent part) {
    if (name.matches("millrace.(pools|schedulers)")) {
      return namesIn(
          name + ".x", name.endsWith("pools") ? PoolProperties.class : SchedulerProperties.class);
    }
    return part.getType().isRecord() ? namesIn(name, part.getType()) : Stream.of(name);
  }

  @Test
  void aSourceKnowsEveryPropertyOfTheStarters() {
    try (PoolRegistry registry = new PoolRegistry()) {
      registry.follow(
          new ConfigSource() {
            @Override
            public String name() {
              return "file";
            }

            @Override
            public AutoCloseable start(Listener listener) {
              properties().forEach(key -> listener.onValues(Map.of(key, "1")));
              return () -> {};
            }
          });

      assertThat(registry.history())
          .filteredOn(change -> change.outcome() == Change.Outcome.REFUSED)
          .isNotEmpty()
          .allMatch(refusal -> refusal.message().contains(" must be "));
    }
  }

  @Test
  void aListForOneInstanceReplacesTheGeneralOne() {
    application.yaml =
        "millrace: {instance: a, alarms: {off: [all-busy, failures]}, instances: {a: {alarms: {off: [rejections]}}}}";

    assertThat(application.start().registered("orders").thresholds())
        .containsEntry("alarms.off", "rejections")
        .containsEntry("alarms.allBusyFor", "30s");
  }

  @Test
  void aPoolThatJoinsAfterARefreshHasItsThresholds() {
    application.start();
    PoolRegistry registry = application.bean(PoolRegistry.class);
    registry.unregister("orders");

    application.refresh("millrace.pools.orders.alarms.wait-above=3s");
    registry.register("orders", application.pool("orders"));

    assertThat(waitAbove("orders")).isEqualTo("3s");
  }
}
