package dev.millrace.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.control.Console;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.notify.Channel;
import dev.millrace.control.notify.Notification;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.policy.PoolLimits;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Live changes, health and notifications, in a running application. */
class RunningTest {
  @AutoClose final Application application = new Application().with(Application.ORDERS);

  @Configuration(proxyBeanMethods = false)
  static class Beans {
    final BlockingQueue<String> sent = new LinkedBlockingQueue<>();

    @Bean
    Channel pager() {
      return new Channel() {
        @Override
        public String name() {
          return "pager";
        }

        @Override
        public void send(Notification notification) {
          sent.add(notification.title());
        }
      };
    }
  }

  @Test
  void aRefreshResizesInPlaceAndABadOneChangesNothing() {
    application.with("millrace.thread-ceiling=64").start();
    MillraceExecutor orders = application.pool("orders");
    MeterRegistry meters = application.bean(MeterRegistry.class);
    List<Meter> before = poolMeters(meters);

    application.refresh(
        "millrace.pools.orders.max-threads=32",
        "spring.task.execution.pool.core-size=12",
        "millrace.pools.orders.growth=threads-first");
    assertThat(
            List.of(
                orders.getMaximumPoolSize(),
                application.limits("applicationTaskExecutor").coreThreads()))
        .containsExactly(32, 12);
    assertThat(meters.get("executor.pool.max").tag("name", "orders").gauge().value()).isEqualTo(32);
    assertThat(application.messages())
        .anyMatch(line -> line.endsWith("only at the next start: [millrace.pools.orders.growth]"));

    for (String bad : List.of("many", "1", "10000")) {
      application.refresh(
          "millrace.pools.orders.max-threads=" + bad, "spring.task.execution.pool.core-size=13");
      assertThat(application.messages()).last().asString().contains("was refused", "orders", bad);
    }
    assertThat(
            List.of(
                orders.getMaximumPoolSize(),
                application.limits("applicationTaskExecutor").coreThreads()))
        .containsExactly(32, 12);

    application.refresh("millrace.pools.orders.max-threads=4");
    assertThat(
            List.of(
                orders.getMaximumPoolSize(),
                application.limits("applicationTaskExecutor").coreThreads()))
        .containsExactly(4, 13);
    assertThat(poolMeters(meters)).isNotEmpty().containsExactlyInAnyOrderElementsOf(before);
  }

  /** The JVM's meters are left out, since a garbage collection can add one at any time. */
  private static List<Meter> poolMeters(MeterRegistry registry) {
    return registry.getMeters().stream()
        .filter(meter -> meter.getId().getName().startsWith("executor"))
        .toList();
  }

  @Test
  void aRefreshUndoesNothingThatACustomizerOrTheConsoleHasSet() {
    application.start(PoolsTest.Customizers.class);
    application.bean(PoolRegistry.class).change("console", Map.of("orders.maxThreads", "9"));

    application.refresh("millrace.pools.orders.queue-capacity=60");

    assertThat(application.limits("orders"))
        .isEqualTo(PoolLimits.of(2, 9, 60, Duration.ofSeconds(6)));
  }

  @Test
  void aRefreshTurnsOnABoundInTime() {
    application.start();

    application.refresh(
        "millrace.pools.orders.interrupt-after=1s", "millrace.pools.orders.shed-load=2s");

    assertThat(application.limits("orders").interruptAfter()).contains(Duration.ofSeconds(1));
    assertThat(application.limits("orders").shedLoad()).contains(Duration.ofSeconds(2));
  }

  @Test
  void aLimitThatNeedsARestartHoldsUpNoOther() {
    application
        .with("millrace.pools.orders.timing=false", "millrace.alarms.off=long-wait,long-run")
        .start();

    application.refresh(
        "millrace.pools.orders.expire-after=1s", "millrace.pools.orders.max-threads=7");

    assertThat(application.limits("orders").maxThreads()).isEqualTo(7);
    assertThat(application.messages())
        .last()
        .asString()
        .endsWith("next start: [orders.expireAfter]");
  }

  @Test
  void aRefreshRefusesATimeWithNoUnit() {
    application.start();

    application.refresh("millrace.pools.orders.keep-alive=90");

    assertThat(application.limits("orders").keepAlive()).hasSeconds(60);
    assertThat(application.messages())
        .last()
        .asString()
        .contains("was refused", "millrace.pools.orders.keep-alive must be a time with its unit");
  }

  @Test
  @Tag("slow")
  void bootsQueueHasNoBoundButRaisesAnAlarmWhenItGrowsLong() throws Exception {
    application
        .with("spring.task.execution.pool.core-size=1", "millrace.alarms.queue-full-for=1ms")
        .start(Beans.class);
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    Semaphore release = Application.block(executor);
    CountDownLatch mails = new CountDownLatch(15_000);

    for (long mail = mails.getCount(); mail > 0; mail--) {
      executor.execute(mails::countDown);
    }

    Application.until(
        "the alarm is sent",
        () ->
            application.bean(Beans.class).sent.stream()
                .anyMatch(
                    title -> title.contains("QUEUE_FILLING of pool \"applicationTaskExecutor\"")));
    release.release();
    assertThat(mails.await(1, MINUTES)).isTrue();
  }

  @Test
  void theCeilingOnThreadsAppliesToJmxToo() throws Exception {
    application.with("millrace.pools.orders.jmx=true", "millrace.thread-ceiling=64").start();
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName orders = server.queryNames(new ObjectName("dev.millrace:*"), null).iterator().next();

    assertThatThrownBy(() -> JMX.newMXBeanProxy(server, orders, PoolMXBean.class).resize(2, 65, 50))
        .hasStackTraceContaining("ceiling of 64");
  }

  @Test
  void anAlarmIsSentAndShowsInTheHealthWhichStaysUp() throws Exception {
    application
        .with(
            "spring.application.name=shop",
            "millrace.pools.orders.alarms.run-above=1ms",
            "millrace.console.enabled=true",
            "millrace.console.port=0")
        .start(Beans.class);
    CountDownLatch release = new CountDownLatch(1);
    Future<Boolean> hung = application.pool("orders").submit(() -> release.await(1, MINUTES));

    assertThat(application.bean(Beans.class).sent.poll(1, MINUTES))
        .startsWith("[shop on")
        .contains("LONG_RUN of pool \"orders\"");

    Object indicator = application.context.getBean("millraceHealthIndicator");
    assertThat(
            indicator
                .getClass()
                .getInterfaces()[0]
                .getMethod("health")
                .invoke(indicator)
                .toString())
        .startsWith("UP")
        .contains("a task has been running");
    assertThat(PoolHealth.of(application.bean(PoolRegistry.class), "out-of-service").status())
        .isEqualTo("OUT_OF_SERVICE");
    try (InputStream page =
        application.bean(Console.class).uri().resolve("api/pools").toURL().openStream()) {
      assertThat(new String(page.readAllBytes(), UTF_8)).contains("LONG_RUN");
    }
    release.countDown();
    assertThat(hung.get()).isTrue();
  }
}
