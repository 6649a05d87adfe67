package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceScheduler;
import dev.millrace.policy.Decorators;
import io.micrometer.context.ContextRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.slf4j.MDC;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** What a task sees of the thread that submitted it. */
@Timeout(120)
class ContextTest {
  private static final String OPT_IN = "millrace.propagate-context=true";
  private static final String NOTHING = "mdc=null observation=null user=null";
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

  @AutoClose
  final Application application =
      new Application()
          .with(Application.ORDERS)
          .with(
              "millrace.schedulers.timers.threads=1",
              "millrace.schedulers.timers.queue-capacity=5");

  @AfterEach
  void forgetTheTenant() {
    TENANT.remove();
  }

  @Test
  void byDefaultNoPoolCarriesAnything() throws Exception {
    application.start();

    for (Executor pool : pools()) {
      assertThat(as("alice", () -> CompletableFuture.supplyAsync(this::seen, pool)).get())
          .isEqualTo(NOTHING);
    }
  }

  @Test
  void onePropertyCarriesTheMdcAndTheObservationButNoSecurityContext() throws Exception {
    application.with(OPT_IN).start();
    assertThat(ContextRegistry.getInstance().getThreadLocalAccessors())
        .anyMatch(accessor -> accessor.key().toString().contains("SecurityContext"));

    for (Executor pool : pools()) {
      assertThat(as("alice", () -> CompletableFuture.supplyAsync(this::seen, pool)).get())
          .isEqualTo("mdc=alice observation=alice user=null");
      assertThat(CompletableFuture.supplyAsync(this::seen, pool).get()).isEqualTo(NOTHING);
    }
    assertThat(as("bob", () -> timers().schedule(this::seen, 1, MILLISECONDS)).get())
        .isEqualTo("mdc=bob observation=bob user=null");
  }

  @Test
  void aStageNeverRunsAsWhoeverCompletedTheOneBeforeIt() throws Exception {
    application.with(OPT_IN).start();

    for (Executor pool : pools()) {
      CompletableFuture<String> prices = new CompletableFuture<>();
      Executor wrapped = task -> pool.execute(Decorators.carrying(TENANT).apply(task));
      List<Future<String>> bobs =
          as(
              "bob",
              () ->
                  List.of(
                      prices.thenApplyAsync(price -> seen(), pool),
                      prices.thenCombineAsync(prices, (one, other) -> seen(), wrapped)));
      as("alice", () -> prices.complete("prices"));

      for (Future<String> stage : bobs) {
        assertThat(stage.get()).isEqualTo(NOTHING);
      }
    }
  }

  @Test
  void aRepeatingTaskNeverKeepsTheRequestThatSetItUp() throws Exception {
    application.with(OPT_IN).start();
    Duration period = Duration.ofMillis(1);

    for (TaskScheduler scheduler :
        List.of(application.bean(TaskScheduler.class), new ConcurrentTaskScheduler(timers()))) {
      assertRunsWithNothing(
          task -> scheduler.schedule(task, trigger -> Instant.now().plus(period)));
      assertRunsWithNothing(task -> scheduler.scheduleAtFixedRate(task, period));
      assertRunsWithNothing(task -> scheduler.scheduleWithFixedDelay(task, period));
    }
  }

  private void assertRunsWithNothing(Function<Runnable, Future<?>> scheduling) throws Exception {
    BlockingQueue<String> runs = new LinkedBlockingQueue<>();
    Future<?> task = as("alice", () -> scheduling.apply(() -> runs.add(seen())));

    assertThat(List.of(runs.take(), runs.take())).containsOnly(NOTHING);
    task.cancel(false);
  }

  @Test
  void aFailureOnANamedPoolIsLoggedOnceWithItsContext() throws Exception {
    application.with(OPT_IN).start();
    AtomicReference<Thread> worker = new AtomicReference<>();
    Runnable failing =
        () -> {
          worker.set(Thread.currentThread());
          throw new IllegalStateException("out of stock");
        };

    as("alice", Executors.callable(() -> application.pool("orders").execute(failing)));

    Application.until(
        "the worker has ended", () -> worker.get() != null && !worker.get().isAlive());
    assertThat(application.log)
        .filteredOn(line -> line.getThrowableProxy() != null)
        .singleElement()
        .satisfies(line -> assertThat(line.getMDCPropertyMap()).containsEntry("user", "alice"));
  }

  static class OneDecorator {
    @Bean
    @Order(1)
    TaskDecorator first() {
      return appending("first");
    }
  }

  static class AnotherDecorator {
    @Bean
    @Order(2)
    TaskDecorator second() {
      return appending("second");
    }
  }

  private static TaskDecorator appending(String name) {
    return task ->
        () -> {
          TENANT.set(TENANT.get() == null ? name : TENANT.get() + " " + name);
          task.run();
          TENANT.remove();
        };
  }

  @Test
  void aDecoratorBeanAppliesOnceOnEveryPool() {
    application.start(OneDecorator.class);

    assertThat(pools()).map(ContextTest::tenantOn).containsOnly("first");
  }

  @Test
  void severalDecoratorBeansFollowBootsRuleOnEveryPool() {
    application.start(OneDecorator.class, AnotherDecorator.class);

    assertThat(pools())
        .map(ContextTest::tenantOn)
        .containsOnly(SpringBootVersion.getVersion().startsWith("3.") ? "null" : "second first");
  }

  static class OwnBuilder {
    @Bean
    ThreadPoolTaskExecutorBuilder builder() {
      return new ThreadPoolTaskExecutorBuilder().taskDecorator(Decorators.carrying(TENANT)::apply);
    }
  }

  @Test
  void theApplicationsOwnBuilderKeepsItsDecoratorAndGetsNoOther() {
    application.start(OwnBuilder.class, OneDecorator.class);
    TENANT.set("acme");

    assertThat(tenantOn(application.bean(ThreadPoolTaskExecutor.class))).isEqualTo("acme");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void virtualThreadsInheritNothingFromTheRequestThatStartedThem() {
    for (String pool :
        List.of("pools.orders", "schedulers.timers", "task-executor", "task-scheduler")) {
      application.with("millrace." + pool + ".virtual-threads=true");
    }
    application.start();
    ThreadLocal<String> request = new InheritableThreadLocal<>();
    request.set("alice");

    assertThat(pools())
        .map(
            pool ->
                CompletableFuture.supplyAsync(
                        () -> request.get() + " on " + Thread.currentThread(), pool)
                    .join())
        .allSatisfy(seen -> assertThat(seen).startsWith("null on VirtualThread"));
  }

  private static String tenantOn(Executor pool) {
    return CompletableFuture.supplyAsync(() -> String.valueOf(TENANT.get()), pool).join();
  }

  private List<Executor> pools() {
    return List.of(
        application.pool("orders"),
        timers(),
        application.bean(ThreadPoolTaskExecutor.class),
        application.bean(ThreadPoolTaskScheduler.class));
  }

  private MillraceScheduler timers() {
    return application.bean(MillraceScheduler.class);
  }

  /** Takes a step as a request of that user does. */
  private <T> T as(String user, Callable<T> step) throws Exception {
    MDC.put("user", user);
    SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken(user, ""));
    try {
      return Observation.createNotStarted(user, application.bean(ObservationRegistry.class))
          .observeChecked(step::call);
    } finally {
      MDC.clear();
      SecurityContextHolder.clearContext();
    }
  }

  private String seen() {
    Observation observation = application.bean(ObservationRegistry.class).getCurrentObservation();
    return "mdc=%s observation=%s user=%s"
        .formatted(
            MDC.get("user"),
            observation == null ? null : observation.getContext().getName(),
            SecurityContextHolder.getContext().getAuthentication());
  }
}
