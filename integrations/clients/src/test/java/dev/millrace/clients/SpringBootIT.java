package dev.millrace.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.examples.PoolShutdown;
import dev.millrace.examples.SpringPools;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.micrometer.metrics.actuate.endpoint.MetricsEndpoint;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

@Tag("integration")
class SpringBootIT {
  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  @EnableAsync
  @EnableScheduling
  @Import({SpringPools.class, PoolShutdown.class, Jobs.class})
  static class Application {}

  public static class Jobs {
    static final CompletableFuture<String> SCHEDULED_ON = new CompletableFuture<>();

    @Async
    public CompletableFuture<String> async() {
      return CompletableFuture.completedFuture(Thread.currentThread().getName());
    }

    @Scheduled(fixedRate = 10)
    public void often() {
      SCHEDULED_ON.complete(Thread.currentThread().getName());
    }

    @Scheduled(initialDelay = 3_600_000)
    public void muchLater() {
      throw new AssertionError("An hour early");
    }
  }

  @Test
  @Timeout(120)
  void asyncAndScheduledMethodsRunAreMeteredAndEndWithTheContext() throws Exception {
    List<ExecutorService> pools;
    try (ConfigurableApplicationContext context =
        new SpringApplicationBuilder(Application.class)
            .web(WebApplicationType.NONE)
            .properties(
                "spring.main.banner-mode=off",
                "logging.level.root=error",
                "spring.jmx.enabled=true",
                "management.endpoints.jmx.exposure.include=metrics")
            .run()) {
      pools = List.copyOf(context.getBeansOfType(ExecutorService.class).values());
      MetricsEndpoint metrics = context.getBean(MetricsEndpoint.class);

      assertThat(context.getBean(Jobs.class).async().get()).isEqualTo("async-1");
      assertThat(Jobs.SCHEDULED_ON.get()).startsWith("scheduled-");
      for (String meter : List.of("executor.pool.size", "executor.submitted")) {
        assertThat(metrics.metric(meter, List.of("name:async")).getMeasurements().get(0).getValue())
            .isEqualTo(1);
      }
    }

    assertThat(pools).hasSize(2).allMatch(ExecutorService::isTerminated);
  }
}
