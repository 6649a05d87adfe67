package dev.millrace.control.notify;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import dev.millrace.MillraceExecutor;
import dev.millrace.control.Fixture;
import dev.millrace.monitor.Alarms;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is sent, and what happens when it cannot be. */
class NotificationsTest {
  @AutoClose final FakeService service = new FakeService();
  @AutoClose final Fixture fixture = new Fixture();
  private final MillraceExecutor orders = fixture.pool("orders");

  @Test
  void anAlarmCarriesItsDiagnosisAndIsFollowedByItsClearing() throws Exception {
    fixture.registry.watch(Alarms.none().onAllBusy(Duration.ZERO));
    builder().start();

    CountDownLatch release = fixture.hang(orders, 5);
    JsonObject alarm = service.next().json();
    release.countDown();

    assertThat(alarm)
        .containsEntry("type", "ALARM")
        .containsEntry("alarm", "ALL_BUSY")
        .containsEntry("pool", "orders");
    assertThat(alarm.getString("text"))
        .startsWith("[shop on " + ProcessHandle.current().pid() + "@")
        .contains("callTheSupplier");
    assertThat(alarm.getObject("diagnosis").getArray("workers")).isNotEmpty();
    assertThat(service.next().json()).containsEntry("type", "CLEARED");
  }

  @Test
  void anAlarmIsKeptThroughAnOutage() throws Exception {
    IntStream.range(0, 9).forEach(unused -> service.willReply(503, "down"));
    fixture.registry.watch(Alarms.none().onAllBusy(Duration.ZERO));
    builder().start();

    fixture.hang(orders, 5);

    for (int attempt = 1; attempt <= 10; attempt++) {
      assertThat(service.next().json()).containsEntry("type", "ALARM");
    }
    assertThat(fixture.log)
        .anyMatch(line -> line.contains("attempt 8 failed (status 503, down)"))
        .noneMatch(line -> line.contains(FakeService.KEY) || line.contains("was not sent"));
  }

  @Test
  @Tag("slow")
  void aChannelThatHangsLosesOnlyItsOwnOldestMessages() throws Exception {
    fixture.register(
        "plain", new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()));
    Semaphore unstuck = new Semaphore(0);
    List<String> delivered = new CopyOnWriteArrayList<>();
    Notifications notifications =
        builder()
            .to(
                new Channel() {
                  @Override
                  public String name() {
                    return "slow";
                  }

                  @Override
                  public void send(Notification notification) {
                    unstuck.acquireUninterruptibly();
                    delivered.add(notification.event().message());
                  }
                })
            .start();

    for (int size = 2; size <= 150; size++) {
      fixture.registry.change("ops", Map.of("plain.maxThreads", "" + size));
      assertThat(service.next().json().getString("text"))
          .contains("to " + size, "0 of 0 threads active");
      Fixture.until("the slow channel is stuck", unstuck::hasQueuedThreads);
    }
    unstuck.release(1_000);
    Fixture.until(
        "it has sent the last", () -> delivered.stream().anyMatch(text -> text.endsWith("to 150")));

    assertThat(delivered.size()).isBetween(1 + Backlog.MOST_CHANGES, 2 + Backlog.MOST_CHANGES);
    assertThat(fixture.log).anyMatch(line -> line.contains("slow: too many were waiting"));
    notifications.close();
    Fixture.until(
        "no thread is left",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("millrace-(notif|diag).*")));
  }

  @Test
  void closingSendsWhatIsWaiting() {
    fixture.hang(orders, 5);
    Notifications.Builder patient = builder();
    patient.drainTime = Duration.ofMinutes(1);
    patient.start();
    IntStream.range(10, 30).forEach(this::change);

    fixture.registry.close();

    assertThat(service.requests).hasSize(20);
  }

  @Test
  void closingEndsTheRandomWaitAndSendsOneMergedMessage() throws Exception {
    service.willReply(200, "{\"errcode\":0}");
    Notifications.builder(fixture.registry)
        .application("shop")
        .fleetSize(10_000)
        .to(Channel.dingTalk(service.url(), null))
        .start();
    fixture.register(
        "plain", new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()));
    fixture.registry.change("ops", Map.of("plain.maxThreads", "2"));
    fixture.registry.change("ops", Map.of("plain.maxThreads", "3"));

    fixture.registry.close();

    assertThat(service.next().body()).containsSubsequence("from 1 to 2", "from 2 to 3");
    assertThat(service.requests).isEmpty();
  }

  @Test
  void closingDoesNotBreakAServicesPauseAndLogsWhatIsLeft() throws Exception {
    service.willReply(429, "later", Map.of("Retry-After", "600"));
    builder().start();
    change(10);
    service.next();

    fixture.registry.close();

    assertThat(service.requests).isEmpty();
    assertThat(fixture.log)
        .anyMatch(line -> line.matches("(?s).*closed, so this was not sent.*to 10.*"));
  }

  @Test
  @Tag("slow")
  void threadsStartWithTheFirstMessageAreDaemonsAndEndAfterTheClose() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Supplier<List<Thread>> added =
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .filter(thread -> thread.getName().matches("(HttpClient|millrace-notif).*"))
                .filter(thread -> !thread.getName().contains("Worker")) // May be another client's.
                .toList();
    Notifications notifications = builder().start();
    assertThat(added.get()).isEmpty();

    change(10);
    service.next();
    assertThat(added.get()).hasSize(2).allMatch(Thread::isDaemon);
    notifications.close();

    Fixture.until(
        "they have ended",
        () -> {
          if (Runtime.version().feature() < 21) {
            System.gc();
          }
          return added.get().isEmpty();
        });
  }

  private void change(int maxThreads) {
    fixture.registry.change("ops", Map.of("orders.maxThreads", "" + maxThreads));
  }

  private Notifications.Builder builder() {
    Notifications.Builder builder =
        Notifications.builder(fixture.registry)
            .application("shop")
            .to(Channel.webhook(service.url(), null));
    builder.firstPause = Duration.ofMillis(1);
    return builder;
  }
}
