package dev.millrace.examples;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceScheduler;
import dev.millrace.micrometer.MillraceMetrics;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The pools behind {@code @Async} and {@code @Scheduled}. {@link PoolShutdown} drains them. */
@Configuration(proxyBeanMethods = false)
public class SpringPools {
  @Bean
  MillraceExecutor taskExecutor() {
    return MillraceExecutor.builder("async").threads(4, 16).queueCapacity(1_000).build();
  }

  @Bean
  MillraceScheduler taskScheduler() {
    return MillraceExecutors.scheduled("scheduled", 2, 1_000);
  }

  @Bean
  MeterBinder poolMetrics(MillraceExecutor pool) {
    return registry -> {
      new ExecutorServiceMetrics(pool, "async", Tags.empty()).bindTo(registry);
      new MillraceMetrics(pool, "async", Tags.empty()).bindTo(registry);
    };
  }
}
