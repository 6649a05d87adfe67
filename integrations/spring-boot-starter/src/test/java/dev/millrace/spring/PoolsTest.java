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
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Which pools an application gets, and how its properties set them up. */
@Tag("slow")
class PoolsTest {
  private static final int NONE = Integer.MAX_VALUE;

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
  void bootsExecutorAndSchedulerAreMillracePoolsWithBootsLimitsBesideANamedOne() throws Exception {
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
        .containsExactly(limits(8, NONE, NONE), limits(1, 1, NONE), limits(2, 4, 50));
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
        .containsExactly(limits(3, 200, 9), limits(4, 4, NONE));
    assertThat(executor.getThreadPoolExecutor().getRejectedExecutionHandler())
        .hasToString("Rejections.callerRuns");
    executor.setMaxPoolSize(20);
    assertThat(
            List.of(executor.getMaxPoolSize(), executor.getQueueCapacity(), executor.getPoolSize()))
        .containsExactly(20, 9, 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "queue-capacity=5",
        "growth=threads-first",
        "shed-load=1s",
        "reject-if-wait-exceeds=1s"
      })
  void noOptionOfOursLetsBootsExecutorGrowWithoutEnd(String option) {
    application.with("millrace.task-executor." + option).start();

    assertThat(application.limits("applicationTaskExecutor").maxThreads()).isEqualTo(8);
  }

  @Test
  void aLiveBoundOnBootsQueueNeedsAMaximumOfThreads() {
    PoolRegistry registry = application.start().bean(PoolRegistry.class);
    String capacity = "applicationTaskExecutor.queueCapacity";

    assertThatThrownBy(() -> registry.change("test", Map.of(capacity, "5")))
        .hasMessageContaining("give a maxThreads");
    registry.change("test", Map.of(capacity, "5", "applicationTaskExecutor.maxThreads", "20"));

    assertThat(application.limits("applicationTaskExecutor")).isEqualTo(limits(8, 20, 5));
  }

  @Test
  void liveChangesHaveACeilingOnThreadsThatThePropertyLifts() {
    Map<String, String> typo = Map.of("orders.maxThreads", "10000");
    application.with(Application.ORDERS).start();
    assertThatThrownBy(() -> application.bean(PoolRegistry.class).change("test", typo))
        .hasMessageContaining("ceiling of " + PoolLimits.DEFAULT_THREAD_CEILING);
    application.close();

    application.with("millrace.thread-ceiling=10000").start();
    application.bean(PoolRegistry.class).change("test", typo);

    assertThat(application.limits("orders").maxThreads()).isEqualTo(10_000);
  }

  static class AwkwardExecutors {
    @Bean
    @Lazy
    ThreadPoolExecutor late() {
      return (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    }

    @Bean(" badly named")
    ExecutorService badlyNamed() {
      return Executors.newFixedThreadPool(1);
    }

    @Bean
    ExecutorService measured() {
      return Executors.newFixedThreadPool(1);
    }

    @Bean
    MeterBinder ownMeters(ExecutorService measured) {
      return new ExecutorServiceMetrics(measured, "measured", Tags.of("team", "shop"));
    }
  }

  @Test
  void aLazyPoolJoinsWhenItIsMadeAndOneThatCannotJoinDoesNotStopTheStart() {
    PoolRegistry registry = application.start(AwkwardExecutors.class).bean(PoolRegistry.class);
    assertThat(application.context.getBeanFactory().containsSingleton("late")).isFalse();

    application.context.getBean("late");

    assertThat(registry.pools())
        .map(RegisteredPool::name)
        .containsExactly("late", "measured", "taskScheduler");
    assertThat(application.messages()).anyMatch(line -> line.contains("badly named\" is not"));
  }

  @Test
  void metersThatTheApplicationHasBoundAreNotBoundAgain() {
    MeterRegistry meters = application.start(AwkwardExecutors.class).bean(MeterRegistry.class);

    assertThat(meters.find("executor.pool.core").tag("name", "measured").gauges())
        .map(gauge -> gauge.getId().getTag("team"))
        .containsExactly("shop");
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
  void aCustomizerCanPrestartBootsExecutor() {
    application.start(Prestarting.class);

    assertThat(application.bean(ThreadPoolTaskExecutor.class).getPoolSize()).isEqualTo(8);
  }

  static class Prestarting {
    @Bean
    PoolCustomizer prestart() {
      return (name, builder) -> builder.prestart(true);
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
        "millrace.pools.orders.slack=-1ms | millrace.pools.orders: slack must be from 0",
        "millrace.pools.orders.queue-weight=9 | millrace.pools.orders: queue-weight needs weigher",
        "millrace.pools.orders.weigher=absent | No bean named",
        "millrace.pools.orders.running-per-key=1 | millrace.pools.orders: running-per-key and queued-per-key",
        "millrace.task-scheduler.slack=2h | slack must be from 0",
        "millrace.alarms.queue-share=80 | millrace.alarms: share must be",
        "millrace.notifications.slack-url=hooks secret | millrace.notifications.slack-url is not"
      })
  void anUnknownKeyOrABadValueStopsTheStartAndIsNamed(String line, String message) {
    assertThatThrownBy(application.with(Application.ORDERS).with(line)::start)
        .hasStackTraceContaining(message)
        .satisfies(failure -> assertThat(failure).hasMessageNotContaining("hooks secret"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shutdown-timeout",
        "alarms.run-above",
        "pools.orders.interrupt-after",
        "pools.orders.alarms.all-busy-for",
        "task-executor.keep-alive",
        "task-scheduler.rejection-wait"
      })
  void aTimeWithNoUnitStopsTheStart(String key) {
    application.with(Application.ORDERS).with("thirty=30");
    for (Object value : List.of("30", 30, "${thirty}")) { // YAML gives a number.
      application.properties.put("millrace." + key, value);

      assertThatThrownBy(application::start)
          .hasStackTraceContaining("millrace." + key + " must be a time with its unit");
    }
  }

  @Test
  void zeroNeedsNoUnit() {
    application.with(Application.ORDERS).with("millrace.pools.orders.keep-alive=0").start();

    assertThat(application.limits("orders").keepAlive()).isZero();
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
