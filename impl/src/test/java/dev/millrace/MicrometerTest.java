package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.micrometer.MillraceMetrics;
import dev.millrace.monitor.MonitoredPool;
import dev.millrace.support.Await;
import dev.millrace.support.ObjectGraph;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class MicrometerTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @AutoClose
  final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  @Test
  void aScrapeShowsMicrometersMetersAndOurs() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1).timing());
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1, fixture::newThread));
    bind(pool, "orders");
    bind(scheduler, "timers");
    pool.submit(new Planted.Fault()::raise);
    Await.until("it has ended", () -> pool.getCompletedTaskCount() == 1);
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    ContractFixture.tryExecute(pool, Task.empty());
    SchedulerFixture.distant(scheduler);

    assertThat(registry.scrape().lines())
        .contains(
            "executor_active_threads{name=\"orders\"} 1.0",
            "executor_completed_tasks_total{name=\"orders\"} 1.0",
            "executor_queued_tasks{name=\"orders\"} 1.0",
            "executor_queued_tasks{name=\"timers\"} 1.0",
            "executor_submitted_tasks_total{name=\"orders\"} 3.0",
            "executor_submitted_tasks_total{name=\"timers\"} 1.0",
            "executor_failed_tasks_total{name=\"orders\"} 1.0",
            "executor_rejected_tasks_total{name=\"orders\"} 1.0",
            "executor_pool_largest_threads{name=\"orders\"} 1.0",
            "executor_queue_capacity_tasks{name=\"orders\"} 1.0")
        .anyMatch(
            line ->
                line.matches(
                    "executor_run_percentile_seconds\\{name=\"orders\",phi=\"0.99\"} (?!0.0$)\\d.*"))
        .anyMatch(
            line -> line.matches("executor_wait_oldest_seconds\\{name=\"orders\"} (?!0.0$)\\d.*"))
        .anyMatch(
            line -> line.matches("executor_run_longest_seconds\\{name=\"orders\"} (?!0.0$)\\d.*"))
        .noneMatch(line -> line.contains("percentile") && line.contains("timers"));
  }

  private <P extends ExecutorService & MonitoredPool> void bind(P pool, String name) {
    new ExecutorServiceMetrics(pool, name, Tags.empty()).bindTo(registry);
    new MillraceMetrics(pool, name, Tags.empty()).bindTo(registry);
  }

  @Test
  void keysAndWeightsHaveGaugesThatNameNoKey() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 9).perKey(1, 9).queueWeight(50, task -> 7));
    ours(pool).bindTo(registry);
    fixture.occupy(pool.forKey("acme"), 1);
    Task.empty(2).forEach(pool.forKey("acme")::execute);

    assertThat(Stream.of("keys", "waiting.for.key", "queued.weight", "queue.weight"))
        .map(name -> registry.get("executor." + name).gauge().value())
        .containsExactly(1.0, 2.0, 14.0, 50.0);
    assertThat(registry.getMeters()).noneMatch(meter -> meter.getId().toString().contains("acme"));
  }

  @Test
  void theMetersGoWhenThePoolTerminates() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1).timing());
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1, fixture::newThread));
    ours(pool).bindTo(registry);
    new MillraceMetrics(scheduler, "timers", Tags.empty()).bindTo(registry);
    assertThat(registry.getMeters()).hasSize(26 + 5);

    ContractFixture.finish(pool);
    assertThat(registry.getMeters()).hasSize(5);
    ContractFixture.finish(scheduler);
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void aPoolReplacesItsNamesakeThatIsStillDraining() throws Exception {
    registry.config().commonTags("app", "shop");
    MillraceExecutor old = fixture.build(fixture.builder(1, 1, 1));
    MillraceMetrics oldMetrics = ours(old);
    oldMetrics.bindTo(registry);

    ours(fixture.build(fixture.builder(1, 1, 7))).bindTo(registry);
    assertThat(capacityShown()).isEqualTo(7);

    ContractFixture.finish(old);
    oldMetrics.bindTo(registry);
    oldMetrics.close();
    assertThat(capacityShown()).isEqualTo(7);
    assertThat(registry.scrape())
        .contains("executor_queue_capacity_tasks{app=\"shop\",name=\"orders\"} 7.0");
  }

  @Test
  void closingRemovesTheMetersFromEveryRegistryAndLeavesThePoolRunning() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1));
    SimpleMeterRegistry second = new SimpleMeterRegistry();
    try (MillraceMetrics metrics = ours(pool)) {
      metrics.bindTo(registry);
      metrics.bindTo(second);
      assertThat(second.getMeters()).hasSize(5);
    }

    assertThat(registry.getMeters()).isEmpty();
    assertThat(second.getMeters()).isEmpty();
    assertThat(pool.isShutdown()).isFalse();
    assertThat(ObjectGraph.reachableFrom(pool.onTermination(() -> {}))).doesNotContain(second);
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", " ", "shop", "shop."})
  void thePrefixIsReadAsMicrometerReadsIt(String prefix) {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1));
    new ExecutorServiceMetrics(pool, "orders", prefix, Tags.empty()).bindTo(registry);
    new MillraceMetrics(pool, "orders", prefix, Tags.empty()).bindTo(registry);

    String expected = prefix == null || prefix.isBlank() ? "executor." : "shop.executor.";
    assertThat(registry.getMeters())
        .extracting(meter -> meter.getId().getName())
        .contains(expected + "completed", expected + "submitted")
        .allMatch(name -> name.startsWith(expected));
  }

  @Test
  void aRegistryThatThrowsDoesNotBreakTheShutdown() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1));
    ours(pool).bindTo(registry);
    registry.config().onMeterRemoved(meter -> new Planted.Fault().raise());

    assertThat(pool.shutdownNow()).isEmpty();
    assertThat(pool.isTerminated()).isTrue();
  }

  private double capacityShown() {
    return registry.get("executor.queue.capacity").gauge().value();
  }

  private static MillraceMetrics ours(MonitoredPool pool) {
    return new MillraceMetrics(pool, "orders", Tags.empty());
  }
}
