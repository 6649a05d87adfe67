package dev.millrace.control;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Alarms;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UnboundedQueueAlarmTest {
  @AutoClose final Fixture fixture = new Fixture();

  @Test
  void theJdksPoolIsReportedWhenItsQueueGrowsLong() {
    Queue<PoolEvent> events = new ConcurrentLinkedQueue<>();
    ThreadPoolExecutor mail =
        fixture.register(
            "mail", new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()));
    fixture.registry.watch("mail", Alarms.none().onQueueAbove(0.8, Duration.ofMillis(20)));
    Runnable unused = fixture.registry.subscribe(events::add);

    fixture.hang(mail, 1 + 8_001);

    Fixture.until("it is reported", () -> !events.isEmpty());
    assertThat(events.element().message()).contains("above 8000 tasks");
  }
}
