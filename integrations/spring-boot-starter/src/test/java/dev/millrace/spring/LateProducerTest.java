package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.beans.factory.DisposableBean;

/** A bean may feed a named pool until it is destroyed. */
@Timeout(120)
@SuppressWarnings("FutureReturnValueIgnored")
class LateProducerTest {
  @AutoClose
  final Application application =
      new Application()
          .with(
              "millrace.pools.orders.core-threads=2",
              "millrace.pools.orders.queue-capacity=10000",
              "millrace.shutdown-timeout=3s");

  static class Poller implements DisposableBean {
    final CountDownLatch flushed = new CountDownLatch(1);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final MillraceExecutor orders;

    Poller(MillraceExecutor orders) {
      this.orders = orders;
      timer.scheduleWithFixedDelay(() -> orders.execute(() -> {}), 0, 1, MILLISECONDS);
    }

    @Override
    public void destroy() {
      timer.shutdownNow();
      orders.execute(flushed::countDown);
    }
  }

  @Test
  void aPoolThatKeepsUpWithItsProducerStillTakesItsLastFlush() throws Exception {
    Poller poller = application.start(Poller.class).bean(Poller.class);

    application.close();

    assertThat(poller.flushed.await(5, SECONDS)).isTrue();
  }
}
