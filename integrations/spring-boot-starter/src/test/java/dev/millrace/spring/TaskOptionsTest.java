package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolView;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** The properties for keys, weights, deadlines and virtual threads. */
class TaskOptionsTest {
  @AutoClose final Application application = new Application();

  @Configuration(proxyBeanMethods = false)
  static class Weighers {
    @Bean
    ToLongFunction<Object> seven() {
      return task -> 7;
    }
  }

  @Test
  void aNamedPoolTakesKeysWeightsAndDeadlines() {
    application
        .with(Application.ORDERS)
        .with(
            "millrace.pools.orders.running-per-key=1",
            "millrace.pools.orders.queued-per-key=1",
            "millrace.pools.orders.weigher=seven",
            "millrace.pools.orders.queue-weight=100")
        .start(Weighers.class);
    MillraceExecutor pool = application.pool("orders");
    PoolView key = pool.forKey("acme").within(Duration.ofHours(1));
    Semaphore release = Application.block(key);

    try {
      key.execute(() -> {});

      assertThatThrownBy(() -> key.execute(() -> {})).hasMessageContaining("perKey(1, 1)");
      assertThat(pool.stats().toString()).contains("weighing 7 of 100");
    } finally {
      release.release();
    }
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void bootsExecutorOnVirtualThreadsKeepsItsLimitAndGivesEachTaskANewThread() {
    application.with("millrace.task-executor.virtual-threads=true").start();
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);

    Stream<Thread> threads =
        Stream.generate(() -> executor.submitCompletable(Thread::currentThread).join()).limit(20);

    assertThat(threads).doesNotHaveDuplicates();
    assertThat(executor.getMaxPoolSize()).isEqualTo(executor.getCorePoolSize());
  }
}
