package dev.millrace.spring;

import static dev.millrace.spring.Application.until;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.control.PoolRegistry;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.context.config.annotation.RefreshScope;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** The application's own pools, and what the log says of all pools at the start. */
@Tag("slow")
class OwnBeansTest {
  @AutoClose final Application application = new Application();

  private static ThreadPoolTaskExecutor newExecutor() {
    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
    executor.setCorePoolSize(2);
    executor.setMaxPoolSize(4);
    executor.setQueueCapacity(10);
    return executor;
  }

  static class Beans {
    @Bean
    Executor mailPool() {
      ThreadPoolTaskExecutor executor = newExecutor();
      executor.initialize();
      return executor;
    }

    @Bean
    ThreadPoolTaskExecutor endless() {
      return new ThreadPoolTaskExecutor();
    }

    @Bean
    ThreadPoolTaskScheduler timers() {
      return new ThreadPoolTaskScheduler();
    }

    @Bean
    ExecutorService cached() {
      return Executors.newCachedThreadPool();
    }

    @Bean
    String lifecycleless() {
      return "";
    }

    @Bean
    ExecutorService single() {
      return Executors.newSingleThreadExecutor();
    }
  }

  private void change(String... keysAndValues) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      values.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    application.bean(PoolRegistry.class).change("test", values);
  }

  private ThreadPoolTaskExecutor executor(String name) {
    return application.context.getBean(name, ThreadPoolTaskExecutor.class);
  }

  private String report() {
    return application.messages().stream()
        .filter(line -> line.startsWith("Millrace found"))
        .collect(joining());
  }

  @Test
  void theBeanReportsALiveChangeAndIsFollowedToANewPool() {
    ThreadPoolTaskExecutor bean =
        application.start(Beans.class).context.getBean("mailPool", ThreadPoolTaskExecutor.class);

    change("mailPool.coreThreads", "6", "mailPool.maxThreads", "9", "mailPool.keepAlive", "5s");
    assertThat(List.of(bean.getCorePoolSize(), bean.getMaxPoolSize(), bean.getKeepAliveSeconds()))
        .containsExactly(6, 9, 5);

    bean.initialize();
    change("mailPool.coreThreads", "1", "mailPool.maxThreads", "2");
    assertThat(bean.getThreadPoolExecutor().getMaximumPoolSize()).isEqualTo(2);
  }

  @Test
  void propertiesSizeThemAtTheStartAndLater() {
    application.variables.put("MILLRACE_POOLS_MAIL_POOL_QUEUE_CAPACITY", "77");
    application
        .with(
            "millrace.pools.mailPool.core-threads=6",
            "millrace.schedulers.timers.threads=3",
            "millrace.pools.cached.max-threads=50",
            "millrace.defaults.keep-alive=1s")
        .start(Beans.class);

    assertThat(application.limits("mailPool"))
        .isEqualTo(PoolLimits.of(6, 6, 77, Duration.ofMinutes(1)));
    assertThat(executor("mailPool").getThreadPoolExecutor().getQueue().remainingCapacity())
        .isEqualTo(77);
    assertThat(application.limits("timers").coreThreads()).isEqualTo(3);
    assertThat(application.limits("cached").maxThreads()).isEqualTo(50);

    application.refresh(
        "millrace.pools.mailPool.max-threads=12", "millrace.pools.endless.core-threads=5");
    assertThat(executor("mailPool").getMaxPoolSize()).isEqualTo(12);
    assertThat(executor("endless").getCorePoolSize()).isEqualTo(5);

    application.refresh(
        "millrace.pools.mailPool.max-threads=",
        "millrace.pools.mailPool.core-threads=",
        "millrace.pools.endless.core-threads=");
    assertThat(application.limits("mailPool"))
        .isEqualTo(PoolLimits.of(2, 4, 77, Duration.ofMinutes(1)));
    assertThat(executor("endless").getCorePoolSize()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "mailPool.expire-after=1s, expire-after cannot be set",
    "mailPool.growth=threads-first, takes only limits and alarms",
    "cached.queue-capacity=5, queue-capacity cannot be set",
    "endless.queue-capacity=5, queue-capacity needs max-threads",
    "lifecycleless.max-threads=5, it is no pool"
  })
  void aPropertyThatCannotTakeEffectStopsTheStart(String property, String reason) {
    assertThatThrownBy(() -> application.with("millrace.pools." + property).start(Beans.class))
        .hasStackTraceContaining("millrace.pools." + property.replaceFirst("\\..*", ""))
        .hasStackTraceContaining(reason);
  }

  static class Scoped {
    @Bean
    @RefreshScope
    ThreadPoolTaskExecutor mine() {
      return newExecutor();
    }

    @Bean
    @RefreshScope
    Executor byInterface() {
      return newExecutor();
    }
  }

  @Test
  void aRefreshedBeanIsFollowedAndKeepsItsProperties() {
    application.with("millrace.pools.mine.core-threads=3").start(Scoped.class);
    Object old = application.registered("byInterface").underlying();
    application.refresh("millrace.pools.mine.keep-alive=7s");

    application
        .bean(org.springframework.cloud.context.scope.refresh.RefreshScope.class)
        .refreshAll();
    change("mine.maxThreads", "50");

    assertThat(application.registered("mine").underlying())
        .isSameAs(executor("mine").getThreadPoolExecutor());
    assertThat(application.limits("mine"))
        .isEqualTo(PoolLimits.of(3, 50, 10, Duration.ofSeconds(7)));
    assertThat(executor("mine").getMaxPoolSize()).isEqualTo(50);
    assertThat(application.registered("byInterface").underlying()).isNotSameAs(old);
  }

  @Test
  void oneLineSaysWhatWasFoundAndWhatHasNoBound() {
    application
        .with("millrace.task-executor.max-threads=2", "millrace.pools.single.max-threads=2")
        .start(Beans.class);

    assertThat(report())
        .contains(
            "mailPool (JDK pool)",
            "timers (JDK scheduler)",
            "@Async runs on a new thread for each call, with no bound.",
            "The threads have no bound in cached.")
        .containsPattern("queue has no bound in (commonPool, )?endless, timers\\.")
        .containsPattern("Not watched: .*single");
    assertThat(application.bean(PoolRegistry.class).unwatched().get("single"))
        .contains("shows no pool");
    assertThat(application.messages())
        .contains(
            "millrace.pools.single has no effect, since its bean shows no pool",
            "millrace.task-executor.max-threads has no effect, since Boot has made no applicationTaskExecutor");
  }

  static class Configured implements AsyncConfigurer {
    static final AtomicInteger MADE = new AtomicInteger();

    @Override
    public Executor getAsyncExecutor() {
      MADE.incrementAndGet();
      ThreadPoolTaskExecutor executor = newExecutor();
      executor.setDaemon(true);
      executor.initialize();
      return executor;
    }
  }

  static class Mailer {
    @Async
    public void send() {}
  }

  static class Namesakes {
    @Bean
    ThreadPoolTaskExecutor asyncExecutor() {
      return new ThreadPoolTaskExecutor();
    }

    @Bean
    ThreadPoolTaskExecutor commonPool() {
      return new ThreadPoolTaskExecutor();
    }
  }

  @Test
  void anAsyncConfigurersPoolIsMadeAndJoinsAtTheFirstCallAndNoBeanLosesItsName() {
    application.start(Configured.class, Mailer.class, Namesakes.class);
    assertThat(Configured.MADE).hasValue(0);

    application.bean(Mailer.class).send();
    ForkJoinPool.commonPool().execute(() -> {});

    assertThat(application.messages()).contains("@Async runs on defaultAsyncExecutor.");
    assertThat(application.limits("defaultAsyncExecutor").maxThreads()).isEqualTo(4);
    until(
        "it has joined",
        () -> application.bean(PoolRegistry.class).pool("jvmCommonPool").isPresent());
    for (String bean : List.of("asyncExecutor", "commonPool")) {
      assertThat(application.registered(bean).underlying())
          .isSameAs(executor(bean).getThreadPoolExecutor());
    }
  }

  static class Rebound {
    @Bean
    @Lazy
    Executor late() {
      return newExecutor();
    }

    @Bean
    @org.springframework.boot.context.properties.ConfigurationProperties("mail")
    ThreadPoolTaskExecutor mail() {
      return newExecutor();
    }

    @Bean
    @RefreshScope
    ThreadPoolTaskExecutor scoped(org.springframework.core.env.Environment environment) {
      ThreadPoolTaskExecutor executor = newExecutor();
      executor.setMaxPoolSize(environment.getProperty("most", Integer.class, 4));
      return executor;
    }
  }

  @Test
  void aBeanThatSpringCloudSetsUpAgainHasTheLatestValues() {
    application
        .with("millrace.pools.mail.max-threads=5", "millrace.pools.scoped.core-threads=6")
        .start(Rebound.class);

    application.refresh("millrace.pools.mail.max-threads=8", "most=20");
    application
        .bean(org.springframework.cloud.context.scope.refresh.RefreshScope.class)
        .refreshAll();

    assertThat(executor("mail").getThreadPoolExecutor().getMaximumPoolSize()).isEqualTo(8);
    assertThat(executor("scoped").getThreadPoolExecutor().getMaximumPoolSize()).isEqualTo(20);
  }

  private List<Integer> threadsOf(String bean) {
    ThreadPoolExecutor pool = executor(bean).getThreadPoolExecutor();
    assertThat(pool.isShutdown()).isFalse();
    return List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize());
  }

  @Test
  void aReboundBeanSurvivesSizesThatContradictItsOwnAndGetsThoseBack() {
    application
        .with("mail.max-pool-size=4", "mail.core-pool-size=4", "millrace.pools.mail.max-threads=2")
        .start(Rebound.class);

    application.refresh("other=1");
    assertThat(threadsOf("mail")).containsExactly(2, 2);
    application.refresh("millrace.pools.mail.max-threads=");
    change("mail.coreThreads", "1", "mail.maxThreads", "1");
    application.refresh("mail.max-pool-size=12");

    assertThat(threadsOf("mail")).containsExactly(4, 12);
  }

  static class Alone {
    @Bean
    @org.springframework.boot.context.properties.ConfigurationProperties("mail")
    ThreadPoolTaskExecutor mail() {
      return newExecutor();
    }

    @Bean
    ThreadPoolTaskScheduler taskScheduler() {
      return new ThreadPoolTaskScheduler();
    }
  }

  @Test
  void withNoPoolOfTheStartersARemovedPropertyStillLetsGo() {
    application.start(Alone.class);

    application.refresh("millrace.pools.mail.max-threads=9");
    application.refresh("millrace.pools.mail.max-threads=");
    application.refresh("mail.max-pool-size=12");

    assertThat(threadsOf("mail")).endsWith(12);
  }

  @Test
  void removingTheMaximumOfABeanThatHadNoneHoldsUpNoOtherChange() {
    application.with("millrace.pools.cached.max-threads=8").start(Beans.class);

    application.refresh(
        "millrace.pools.cached.max-threads=", "millrace.pools.mailPool.max-threads=9");

    assertThat(threadsOf("mailPool")).containsExactly(2, 9);
    assertThat(application.limits("cached").maxThreads()).isEqualTo(8);
    assertThat(application.messages())
        .anyMatch(line -> line.endsWith("next start: [cached.maxThreads]"));
  }

  @Test
  void aRefreshThatOnePoolRefusesChangesNeither() {
    application.with(Application.ORDERS).start(Beans.class);

    application.refresh(
        "millrace.pools.mailPool.max-threads=9", "millrace.pools.orders.max-threads=5000");
    assertThat(threadsOf("mailPool")).containsExactly(2, 4);
    application.refresh("millrace.pools.orders.max-threads=50");

    assertThat(threadsOf("mailPool")).containsExactly(2, 9);
    assertThat(application.limits("orders").maxThreads()).isEqualTo(50);
  }

  @Test
  void aNewOrLateBeanGetsTheLatestPropertiesWithinTheCeiling() {
    application
        .with("millrace.pools.scoped.max-threads=1", "millrace.pools.late.max-threads=8")
        .start(Rebound.class);

    application.refresh(
        "millrace.pools.scoped.max-threads=32", "millrace.pools.late.max-threads=16");
    application.refresh("millrace.pools.late.max-threads=5000");
    application
        .bean(org.springframework.cloud.context.scope.refresh.RefreshScope.class)
        .refreshAll();

    assertThat(threadsOf("scoped")).containsExactly(2, 32);
    assertThat(threadsOf("late")).containsExactly(2, 16);
    assertThat(application.messages())
        .filteredOn(line -> line.contains("refused"))
        .singleElement()
        .asString()
        .contains("ceiling of 2000");
  }

  static class Spy extends ThreadPoolTaskExecutor {
    private static final long serialVersionUID = 1;
    final AtomicInteger calls = new AtomicInteger();

    @Override
    public ThreadPoolExecutor getThreadPoolExecutor() {
      calls.incrementAndGet();
      return super.getThreadPoolExecutor();
    }
  }

  @Test
  @SuppressWarnings("deprecation") // Libraries still call it.
  void watchingABeanCallsNothingOfItAndAnObjectWithNoNameIsLeftAlone() {
    Spy spy = application.start(Spy.class).bean(Spy.class);
    int before = spy.calls.get();

    assertThat(application.registered("ownBeansTest.Spy").toMap()).containsKey("stats");

    assertThat(spy.calls).hasValue(before);
    assertThat(
            application
                .context
                .getAutowireCapableBeanFactory()
                .applyBeanPostProcessorsAfterInitialization("plain", null))
        .isEqualTo("plain");
  }

  @Test
  void aChildContextLeavesItsParentsBeanToIt() {
    application.with("millrace.pools.mailPool.max-threads=7").start(Beans.class);

    try (ConfigurableApplicationContext child =
        new SpringApplicationBuilder(Application.Base.class)
            .web(WebApplicationType.NONE)
            .parent(application.context)
            .run()) {
      assertThat(child.getBean("mailPool")).isSameAs(executor("mailPool"));
    }
  }

  @Test
  void theCommonPoolJoinsWithItsFirstTask() {
    PoolRegistry registry = application.start().bean(PoolRegistry.class);
    assertThat(report()).contains("commonPool", "@Async runs on applicationTaskExecutor.");

    ForkJoinPool.commonPool().execute(() -> {});

    until("it has joined", () -> registry.pool("commonPool").isPresent());
    assertThat(application.registered("commonPool").changeableKeys()).isEmpty();
  }
}
