package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.Rejections;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.util.SerializationUtils;

/** Each case runs without the starter, which checks the test, and then with it. */
@Timeout(120)
class LikeSpringTest {
  private static final ThreadLocal<@Nullable String> USER = new ThreadLocal<>();

  @AutoClose
  final Application application =
      new Application()
          .with(
              "spring.task.execution.pool.core-size=1",
              "spring.task.execution.pool.max-size=1",
              "spring.task.execution.pool.queue-capacity=1");

  @AfterEach
  void forgetTheUser() {
    USER.remove();
  }

  static class CarriesTheUser {
    @Bean
    TaskDecorator user() {
      return task -> {
        String submitter = USER.get();
        return () -> {
          String own = USER.get();
          USER.set(submitter);
          try {
            task.run();
          } finally {
            USER.set(own);
          }
        };
      };
    }
  }

  /** Slows the caller down, and keeps the order of the tasks. */
  static class CallerRunsTheOldest {
    @Bean
    ThreadPoolTaskExecutorCustomizer callerRunsTheOldest() {
      return executor ->
          executor.setRejectedExecutionHandler(
              (task, pool) -> {
                Runnable oldest = pool.getQueue().poll();
                if (oldest != null) {
                  oldest.run();
                }
                pool.execute(task);
              });
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskTakenFromTheQueueKeepsItsDecoration(boolean enabled) throws Exception {
    start(enabled, CarriesTheUser.class, CallerRunsTheOldest.class);
    Executor executor = application.bean(ThreadPoolTaskExecutor.class);
    Semaphore release = Application.block(executor);
    CompletableFuture<String> ranAs = new CompletableFuture<>();
    try {
      USER.set("alice");
      executor.execute(() -> ranAs.complete(USER.get()));
      USER.set("bob");
      executor.execute(() -> {});
    } finally {
      release.release();
    }

    assertThat(ranAs.get(30, SECONDS)).isEqualTo("alice");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRejectedTaskIsNotKept(boolean enabled) {
    start(enabled, CarriesTheUser.class);
    Executor executor = application.bean(ThreadPoolTaskExecutor.class);
    Semaphore release = Application.block(executor);
    executor.execute(() -> {});
    WeakReference<Object> payload = rejectedBy(executor);
    release.release();

    await("the rejected task is collected")
        .atMost(Duration.ofSeconds(10))
        .until(
            () -> {
              System.gc();
              return payload.refersTo(null);
            });
  }

  private static WeakReference<Object> rejectedBy(Executor executor) {
    StringBuilder payload = new StringBuilder();
    assertThatThrownBy(() -> executor.execute(() -> payload.append("ran")))
        .isInstanceOf(RejectedExecutionException.class);
    return new WeakReference<>(payload);
  }

  /** This case always has the starter, and runs without a decorator and then with one. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHandlerThatDelegatesToDiscardEndsTheFuture(boolean decorated) {
    start(true, decorated ? new Class<?>[] {CarriesTheUser.class} : new Class<?>[0]);
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    executor
        .getThreadPoolExecutor()
        .setRejectedExecutionHandler(
            (task, pool) -> Rejections.discard().rejectedExecution(task, pool));
    Semaphore release = Application.block(executor);
    executor.execute(() -> {});

    CompletableFuture<Void> dropped = executor.submitCompletable(() -> {});
    release.release();

    assertThat(dropped).isCancelled();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theJdksDiscardingPoliciesNeverThrowForAStage(boolean enabled) {
    start(enabled);
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    ThreadPoolExecutor pool = executor.getThreadPoolExecutor();
    Semaphore release = Application.block(executor);

    for (RejectedExecutionHandler policy :
        List.of(
            new ThreadPoolExecutor.DiscardPolicy(), new ThreadPoolExecutor.DiscardOldestPolicy())) {
      pool.setRejectedExecutionHandler(policy);
      for (int i = 0; i < 3; i++) {
        assertThat(CompletableFuture.runAsync(() -> {}, executor)).isNotDone();
      }
      assertThat(pool.getRejectedExecutionHandler()).isSameAs(policy);
    }
    release.release();
  }

  /** This case always has the starter. */
  @Test
  void anAsyncFutureExpiresOnBootsExecutor() {
    application.with("millrace.task-executor.expire-after=20ms");
    start(true);
    ThreadPoolTaskExecutor executor = application.bean(ThreadPoolTaskExecutor.class);
    Semaphore release = Application.block(executor);

    CompletableFuture<Void> overdue = executor.submitCompletable(() -> {});

    assertThatThrownBy(() -> overdue.get(30, TimeUnit.SECONDS))
        .isInstanceOf(CancellationException.class);
    release.release();
  }

  static class SwitchedOffExecutor {
    @Bean
    @Nullable ThreadPoolTaskExecutor reports() {
      return null;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBeanMethodMayReturnNoExecutor(boolean enabled) {
    start(enabled, SwitchedOffExecutor.class);

    assertThat(application.context.isRunning()).isTrue();
  }

  static final class OrderPlaced extends ApplicationEvent {
    private static final long serialVersionUID = 1;

    OrderPlaced(Object source) {
      super(source);
    }
  }

  /** An event's source is transient, so one that came from another process has none. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeserializedEventCanBePublished(boolean enabled) {
    start(enabled);

    application.context.publishEvent(SerializationUtils.clone(new OrderPlaced("shop")));
  }

  private void start(boolean enabled, Class<?>... sources) {
    if (!enabled) {
      application.with("millrace.enabled=false");
    }
    application.start(sources);
  }
}
