package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millrace.micrometer.MillraceMetrics;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.PoolLimits;
import dev.millrace.support.Await;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.management.JMX;
import javax.management.ObjectName;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the bounds in time are set, changed and shown. */
class TimeBoundsSettingsTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void propertiesSetChangeAndRemoveEachBound() throws IOException {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5).expireAfter(SECOND));
    Properties change =
        properties("rejectIfWaitExceeds=200ms\nexpireAfter = OFF\ninterruptAfter=5m");

    pool.resize(limits -> limits.with(change).withThreads(2, 2));

    PoolStats stats = pool.stats();
    assertThat(stats.rejectIfWaitExceeds()).contains(Duration.ofMillis(200));
    assertThat(stats.expireAfter()).isEmpty();
    assertThat(stats.interruptAfter()).contains(Duration.ofMinutes(5));
    String text = pool.limits().toString();
    assertThat(text).endsWith("keepAlive=1h, rejectIfWaitExceeds=200ms, interruptAfter=5m");
    assertThat(PoolLimits.of(0, 1, 1, SECOND).with(properties(text.replace(',', '\n'))))
        .isEqualTo(pool.limits())
        .isNotEqualTo(pool.limits().withInterruptAfter(null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-PT1S", "200", "never"})
  void aBadTimeIsNamed(String value) throws IOException {
    Properties change = properties("expireAfter=" + value);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> PoolLimits.of(1, 1, 1, SECOND).with(change))
        .withMessageStartingWith("expireAfter must be");
  }

  @Test
  void optionsThatMakeNoSenseAreRefused() {
    for (PoolBuilder builder :
        List.of(
            fixture.builder(1, 2, 0).expireAfter(SECOND),
            fixture.builder(1, 2, 0).rejectIfWaitExceeds(SECOND),
            fixture.builder(1, 2, 0).autoSize())) {
      assertThatIllegalStateException()
          .isThrownBy(builder::build)
          .withMessageContaining("needs a queueCapacity above 0");
    }
    assertThatIllegalStateException()
        .isThrownBy(fixture.builder(2, 2, 5).autoSize()::build)
        .withMessageContaining("room between");
  }

  @Test
  void aPoolThatCannotHaveABoundSaysWhyAndStaysAsItWas() {
    Map<String, ManagedPool> pools =
        Map.of(
            "build it with timing()", fixture.build(fixture.builder(1, 1, 5)),
            "need a queue", fixture.build(fixture.builder(1, 1, 0).interruptAfter(SECOND)),
            "A scheduler has no", fixture.own(new MillraceScheduler(1)));

    pools.forEach(
        (reason, pool) -> {
          PoolLimits before = pool.limits();
          assertThatIllegalArgumentException()
              .isThrownBy(() -> pool.resize(before.withThreads(2, 2).withExpireAfter(SECOND)))
              .withMessageContaining(reason);
          assertThat(pool.limits()).isEqualTo(before);
        });
  }

  @Test
  void jmxShowsAndChangesThem() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(7, 8, 5).autoSize().jmx());
    PoolMXBean bean =
        JMX.newMXBeanProxy(
            ManagementFactory.getPlatformMBeanServer(),
            new ObjectName("dev.millrace:type=Pool,name=test"),
            PoolMXBean.class);

    bean.changeLimits("expireAfter=2s, maxThreads = 7");

    assertThat(List.of(bean.getExpireAfterMillis(), bean.getInterruptAfterMillis()))
        .containsExactly(2_000.0, -1.0);
    assertThat(bean.getTargetThreads()).isEqualTo(7);
    assertThat(bean.getSizingReason()).isNotEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.changeLimits("maxThreads=9, 3"))
        .withMessageContaining("'3'");
    assertThat(pool.getMaximumPoolSize()).isEqualTo(7);
  }

  @Test
  void micrometerShowsThem() {
    MillraceExecutor pool = fixture.build(fixture.builder(7, 8, 5).autoSize().expireAfter(SECOND));
    pool.setMaximumPoolSize(7);
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    new MillraceMetrics(pool, "p", Tags.empty()).bindTo(registry);

    assertThat(registry.scrape().lines())
        .contains(
            "executor_expired_tasks_total{name=\"p\"} 0.0",
            "executor_late_tasks_total{name=\"p\"} 0.0",
            "executor_interrupted_tasks_total{name=\"p\"} 0.0",
            "executor_wait_predicted_seconds{name=\"p\"} 0.0",
            "executor_pool_target_threads{name=\"p\"} 7.0",
            "executor_time_bound_seconds{bound=\"expireAfter\",name=\"p\"} 1.0",
            "executor_time_bound_seconds{bound=\"interruptAfter\",name=\"p\"} NaN");
  }

  @Test
  void aPoolHasOneTickerWhichEndsWithIt() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            MillraceExecutor.builder("watched")
                // Below one for each core, the first move would briefly start another thread.
                .threads(1, Math.max(2, Runtime.getRuntime().availableProcessors()))
                .queueCapacity(1)
                .autoSize()
                .expireAfter(SECOND)
                .interruptAfter(SECOND)
                .alarms(Alarms.defaults()));
    List<Thread> threads =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("watched-"))
            .toList();

    ContractFixture.finish(pool);

    assertThat(threads).singleElement().matches(Thread::isDaemon).satisfies(Await::ended);
  }

  private static Properties properties(String text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return properties;
  }
}
