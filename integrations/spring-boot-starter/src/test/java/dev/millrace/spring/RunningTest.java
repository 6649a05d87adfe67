package dev.millrace.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.control.Console;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.notify.Channel;
import dev.millrace.control.notify.Notification;
import dev.millrace.policy.Decorators;
import dev.millrace.policy.PoolLimits;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Context, live changes, health and notifications, in a running application. */
class RunningTest {
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

  @AutoClose final Application application = new Application().with(Application.ORDERS);

  @Configuration(proxyBeanMethods = false)
  static class Beans {
    final AtomicInteger decorations = new AtomicInteger();
    final BlockingQueue<String> sent = new LinkedBlockingQueue<>();

    @Bean
    TaskDecorator tenants() {
      return task -> {
        decorations.incrementAndGet();
        return Decorators.carrying(TENANT).apply(task);
      };
    }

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
  void theMdcTheObservationAndEachDecoratorReachTheTaskOnce() throws Exception {
    application.start(Beans.class);
    ObservationRegistry observations = application.bean(ObservationRegistry.class);
    Observation request = Observation.start("request", observations);
    Callable<List<Object>> task =
        () -> List.of(MDC.get("user"), TENANT.get(), observations.getCurrentObservation());
    List<Future<List<Object>>> seen = new ArrayList<>();
    TENANT.set("acme");
    MDC.put("user", "u7");

    request.scoped(
        () -> {
          seen.add(application.pool("orders").submit(task));
          seen.add(application.bean(ThreadPoolTaskExecutor.class).submit(task));
          seen.add(application.bean(ThreadPoolTaskScheduler.class).submit(task));
        });
    MDC.clear();
    TENANT.remove();

    for (Future<List<Object>> each : seen) {
      assertThat(each.get()).containsExactly("u7", "acme", request);
    }
    assertThat(application.bean(Beans.class).decorations).hasValue(3);
  }

  @Test
  void aFailureIsLoggedOnceWithItsContext() {
    application.start();
    AtomicReference<Thread> worker = new AtomicReference<>();
    MDC.put("traceId", "t9");

    application
        .pool("orders")
        .execute(
            () -> {
              worker.set(Thread.currentThread());
              throw new IllegalStateException("out of stock");
            });
    MDC.clear();

    Application.until(
        "the worker has ended", () -> worker.get() != null && !worker.get().isAlive());
    assertThat(application.log)
        .filteredOn(line -> line.getThrowableProxy() != null)
        .singleElement()
        .satisfies(line -> assertThat(line.getMDCPropertyMap()).containsEntry("traceId", "t9"));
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
  void aLimitThatNeedsARestartHoldsUpNoOther() {
    application.start();

    application.refresh(
        "millrace.pools.orders.expire-after=1s", "millrace.pools.orders.max-threads=7");

    assertThat(application.limits("orders").maxThreads()).isEqualTo(7);
    assertThat(application.messages())
        .last()
        .asString()
        .endsWith("next start: [orders.expireAfter]");
  }

  @Configuration(proxyBeanMethods = false)
  static class OwnBuilder {
    @Bean
    ThreadPoolTaskExecutorBuilder builder() {
      return new ThreadPoolTaskExecutorBuilder().taskDecorator(Decorators.carrying(TENANT)::apply);
    }
  }

  @Test
  void theApplicationsOwnBuilderKeepsItsDecorator() throws Exception {
    application.start(OwnBuilder.class);
    TENANT.set("acme");

    Future<String> seen =
        application.bean(ThreadPoolTaskExecutor.class).submitCompletable(TENANT::get);
    TENANT.remove();

    assertThat(seen.get()).isEqualTo("acme");
  }

  @Test
  void aCronTaskThatAFullSchedulerEndsIsLogged() {
    application.with("millrace.task-scheduler.queue-capacity=1").start();
    ThreadPoolTaskScheduler scheduler = application.bean(ThreadPoolTaskScheduler.class);

    Future<?> unused =
        scheduler.schedule(
            () -> {
              Future<?> filler = scheduler.schedule(() -> {}, Instant.now().plusSeconds(3_600));
              assertThat(filler).isNotDone();
            },
            trigger -> Instant.now());

    Application.until(
        "it is logged",
        () ->
            application.messages().stream().anyMatch(line -> line.endsWith("will not run again")));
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
