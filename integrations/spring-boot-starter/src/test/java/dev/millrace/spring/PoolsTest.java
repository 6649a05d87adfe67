package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RegisteredPool;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.PoolLimits;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Which pools an application gets, and how its properties set them up. */
class PoolsTest {
  @AutoClose final Application application = new Application();

  public static class Service {
    @Async
    public CompletableFuture<String> byDefault() {
      return CompletableFuture.completedFuture(Thread.currentThread().getName());
    }

    @Async("orders")
    public CompletableFuture<String> onOrders() {
      return CompletableFuture.completedFuture(Thread.currentThread().getName());
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class OwnExecutors {
    @Bean
    ThreadPoolTaskExecutor mail() {
      return new ThreadPoolTaskExecutor();
    }

    @Bean
    ExecutorService reports() {
      return Executors.newFixedThreadPool(3);
    }
  }

  @Test
  void thisIsTheBootThatTheBuildMeant() {
    assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("expected.boot"));
  }

  @Test
  void bootsExecutorAndSchedulerAreBoundedMillracePoolsBesideANamedOne() throws Exception {
    application.with(Application.ORDERS).start(Service.class);

    assertThat(application.bean(Service.class).byDefault().get()).isEqualTo("task-1");
    assertThat(application.bean(Service.class).onOrders().get()).isEqualTo("orders-1");
    assertThat(application.bean(ThreadPoolTaskExecutor.class).getThreadPoolExecutor())
        .isInstanceOf(MillraceExecutor.class);
    assertThat(application.bean(ThreadPoolTaskScheduler.class).getScheduledExecutor())
        .isInstanceOf(MillraceScheduler.class);
    assertThat(
            Stream.of("applicationTaskExecutor", "taskScheduler", "orders")
                .map(application::limits))
        .containsExactly(limits(8, 8, 10_000), limits(1, 1, 100_000), limits(2, 4, 50));
  }

  @Test
  void bootsOwnPropertiesApplyAndOursOverrideThem() throws Exception {
    application
        .with(
            "spring.task.execution.pool.core-size=3",
            "spring.task.execution.pool.queue-capacity=7",
            "spring.task.execution.thread-name-prefix=job-",
            "spring.task.scheduling.pool.size=4",
            "millrace.task-executor.queue-capacity=9",
            "millrace.task-executor.rejection=caller-runs")
        .start(Service.class);
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);

    assertThat(application.bean(Service.class).byDefault().get()).isEqualTo("job-1");
    assertThat(
            List.of(
                application.limits("applicationTaskExecutor"), application.limits("taskScheduler")))
        .containsExactly(limits(3, 200, 9), limits(4, 4, 100_000));
    assertThat(executor.getThreadPoolExecutor().getRejectedExecutionHandler())
        .hasToString("Rejections.callerRuns");
    executor.setMaxPoolSize(20);
    assertThat(
            List.of(executor.getMaxPoolSize(), executor.getQueueCapacity(), executor.getPoolSize()))
        .containsExactly(20, 9, 1);
  }

  @Test
  void itStandsBackForTheApplicationsExecutorsWhichJoinTheRegistryAsTheyAre() {
    application.start(OwnExecutors.class);
    PoolRegistry registry = application.bean(PoolRegistry.class);

    registry.change("test", Map.of("mail.coreThreads", "5", "reports.maxThreads", "6"));

    assertThat(registry.pools())
        .map(RegisteredPool::name)
        .containsExactly("mail", "reports", "taskScheduler");
    assertThat(application.bean(ThreadPoolTaskExecutor.class).getThreadPoolExecutor())
        .isNotInstanceOf(MillraceExecutor.class)
        .returns(5, ThreadPoolExecutor::getCorePoolSize);
    assertThat(application.bean(MeterRegistry.class).find("executor.pool.core").gauges())
        .map(gauge -> gauge.getId().getTag("name"))
        .containsExactlyInAnyOrder("mail", "reports", "taskScheduler");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void itStandsBackForVirtualThreads() {
    application.with("spring.threads.virtual.enabled=true").start();

    assertThat(application.bean(PoolRegistry.class).pools()).isEmpty();
  }

  @Test
  void onePropertyTurnsItOff() {
    application.with(Application.ORDERS).with("millrace.enabled=false").start();

    assertThat(application.context.containsBean("orders")).isFalse();
    assertThat(application.bean(ThreadPoolTaskExecutor.class).getThreadPoolExecutor())
        .isNotInstanceOf(MillraceExecutor.class);
  }

  @Configuration(proxyBeanMethods = false)
  static class Customizers {
    @Bean
    PoolCustomizer pools() {
      return (name, builder) -> builder.keepAlive(Duration.ofSeconds(name.length()));
    }

    @Bean
    SchedulerCustomizer schedulers() {
      return (name, builder) -> builder.queueCapacity(77);
    }
  }

  @Test
  void theBuildersOptionsHavePropertiesAndCustomizersCoverTheRest() {
    application
        .with(Application.ORDERS)
        .with(
            "millrace.pools.orders.auto-size=true",
            "millrace.pools.orders.expire-after=2s",
            "millrace.pools.orders.prestart=true",
            "millrace.pools.orders.rejection=wait",
            "millrace.pools.orders.rejection-wait=100ms",
            "millrace.schedulers.timers.threads=2",
            "millrace.schedulers.timers.queue-capacity=5")
        .start(Customizers.class);

    PoolStats stats = application.pool("orders").stats();
    assertThat(
            List.of(
                stats.threads(),
                stats.expireAfter(),
                stats.keepAlive(),
                stats.targetThreads().isPresent()))
        .isEqualTo(List.of(2, Optional.of(Duration.ofSeconds(2)), Duration.ofSeconds(6), true));
    assertThat(application.pool("orders").getRejectedExecutionHandler())
        .hasToString("Rejections.waitUpTo PT0.1S");
    assertThat(application.context.getBean("timers", MillraceScheduler.class).limits())
        .isEqualTo(limits(2, 2, 77));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "millrace.pools.orders.max-thread=9 | millrace.pools.orders.max-thread",
        "millrace.pools.orders.max-threads=many | millrace.pools.orders.max-threads",
        "millrace.pools.orders.max-threads=1 | millrace.pools.orders: max-threads (1) must not be below core-threads",
        "millrace.pools.other.core-threads=1 | millrace.pools.other: a pool needs queue-capacity",
        "millrace.pools.orders.rejection=wait | millrace.pools.orders: rejection=wait and rejection-wait",
        "millrace.alarms.queue-share=80 | millrace.alarms: share must be",
        "millrace.notifications.slack-url=hooks secret | millrace.notifications.slack-url is not"
      })
  void anUnknownKeyOrABadValueStopsTheStartAndIsNamed(String line, String message) {
    assertThatThrownBy(application.with(Application.ORDERS).with(line)::start)
        .hasStackTraceContaining(message)
        .satisfies(failure -> assertThat(failure).hasMessageNotContaining("hooks secret"));
  }

  /** The metadata is what an IDE completes from. It leaves a map's values to the IDE. */
  @Test
  void theMetadataAndTheDocsHaveEveryProperty() throws IOException {
    String docs = Files.readString(Path.of("..", "..", "docs", "spring-boot.md"));
    String metadata =
        Files.readString(
            Path.of("target", "classes", "META-INF", "spring-configuration-metadata.json"));
    List<String> names =
        Pattern.compile(
                "\"name\": \"millrace\\.([^\"]+)\",\\s+\"type\": \"(?!dev.millrace.spring.\\w+Properties)")
            .matcher(metadata)
            .results()
            .map(name -> name.group(1))
            .toList();

    assertThat(names)
        .contains(
            "pools",
            "task-executor.expire-after",
            "task-scheduler.skip-missed-runs",
            "console.token");
    assertThat(names)
        .allSatisfy(
            name ->
                assertThat(docs).containsPattern("[`.]" + name.replaceFirst(".*\\.", "") + "[`.]"));
  }

  private static PoolLimits limits(int core, int max, int capacity) {
    return PoolLimits.of(core, max, capacity, Duration.ofSeconds(60));
  }
}
