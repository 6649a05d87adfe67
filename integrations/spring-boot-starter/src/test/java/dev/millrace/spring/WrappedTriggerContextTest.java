package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceScheduler;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.MDC;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.support.PeriodicTrigger;
import org.springframework.security.concurrent.DelegatingSecurityContextScheduledExecutorService;

/** A request's MDC reaches no task that repeats, though a wrapper hides that it does. */
@Timeout(120)
@SuppressWarnings("FutureReturnValueIgnored")
class WrappedTriggerContextTest {
  @AutoClose
  final Application application =
      new Application()
          .with(
              "millrace.propagate-context=true",
              "millrace.schedulers.timers.threads=1",
              "millrace.schedulers.timers.queue-capacity=10");

  @BeforeEach
  void start() {
    application.start();
  }

  @AfterEach
  void forgetTheRequest() {
    MDC.clear();
  }

  @Test
  void aTriggerBehindAWrappingExecutor() throws Exception {
    BlockingQueue<String> users = new LinkedBlockingQueue<>();
    MDC.put("user", "alice");
    Future<?> runs =
        new ConcurrentTaskScheduler(
                new DelegatingSecurityContextScheduledExecutorService(
                    application.bean(MillraceScheduler.class)))
            .schedule(() -> users.add(user()), new PeriodicTrigger(Duration.ofMillis(10)));
    try {
      assertThat(users.poll(30, SECONDS)).isEqualTo("null");
      assertThat(users.poll(30, SECONDS)).isEqualTo("null");
    } finally {
      runs.cancel(false);
    }
  }

  private static String user() {
    return String.valueOf(MDC.get("user"));
  }
}
