package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.micrometer.MillraceMetrics;
import dev.millrace.monitor.MonitoredPool;
import dev.millrace.support.Await;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class MicrometerTest {
  @AutoClose final Yard yard = new Yard();

  @AutoClose
  final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  @Test
  void aScrapeShowsMicrometersMetersAndOurs() throws Exception {
    MillraceExecutor pool = yard.build(yard.builder(1, 1, 1).timing());
    MillraceScheduler scheduler = yard.own(new MillraceScheduler(1, yard::newThread));
    bind(pool, "orders");
    bind(scheduler, "timers");
    pool.submit(new Planted.Fault()::raise);
    Await.until("it has ended", () -> pool.getCompletedTaskCount() == 1);
    yard.occupy(pool, 1);
    pool.execute(Task.empty());
    Rig.tryExecute(pool, Task.empty());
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
        .noneMatch(line -> line.contains("percentile") && line.contains("timers"));
  }

  private <P extends ExecutorService & MonitoredPool> void bind(P pool, String name) {
    new ExecutorServiceMetrics(pool, name, Tags.empty()).bindTo(registry);
    new MillraceMetrics(pool, name, Tags.empty()).bindTo(registry);
  }
}
