package dev.millrace.control.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import dev.millrace.MillraceExecutor;
import dev.millrace.control.Fixture;
import dev.millrace.monitor.Alarms;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  void aMessageGetsThreeAttemptsAndThenTheNextHasItsTurn() throws Exception {
    Stream.of(503, 500, 502, 500).forEach(status -> service.willReply(status, "down"));
    builder().start();

    change(10);
    change(11);

    for (String size : List.of("10", "10", "10", "11", "11")) {
      assertThat(service.next().json().getString("message")).endsWith("to " + size);
    }
    assertThat(fixture.log)
        .anyMatch(line -> line.contains("attempt 3 failed (status 502, down)"))
        .noneMatch(line -> line.contains(FakeService.KEY));
  }

  @Test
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

    assertThat(delivered.size()).isBetween(1 + Outbox.CAPACITY, 2 + Outbox.CAPACITY);
    assertThat(fixture.log).anyMatch(line -> line.contains("older notifications were dropped"));
    notifications.close();
    Fixture.until(
        "no thread is left",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("millrace-(notif|diag).*")));
  }

  @Test
  @Tag("integration")
  void aServiceThatNeverAnswersTimesOut() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      builder()
          .to(
              Channel.slack(
                  URI.create(
                      "http://127.0.0.1:"
                          + silent.getLocalPort()
                          + "/services/T000/B000/secretpart")))
          .start();

      change(10);

      Fixture.until(
          "it gives up",
          () ->
              fixture.log.stream()
                  .anyMatch(
                      line -> line.contains("attempt 3 failed") && line.contains("timed out")));
      assertThat(fixture.log).noneMatch(line -> line.contains("secretpart"));
    }
  }

  @Test
  void closingSendsWhatIsWaiting() {
    fixture.hang(orders, 5);
    builder().start();
    IntStream.range(10, 30).forEach(this::change);

    fixture.registry.close();

    assertThat(service.requests).hasSize(20);
  }

  @Test
  @Tag("integration")
  void headersThatTrickleInAreCutOff() throws Exception {
    try (ServerSocket slow = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      builder().to(Channel.slack(URI.create("http://127.0.0.1:" + slow.getLocalPort()))).start();
      change(10);

      try (Socket client = slow.accept()) {
        client.getOutputStream().write("HTTP/1.1 200 OK\r\nX: ".getBytes(UTF_8));
        assertThatIOException()
            .isThrownBy(
                () -> {
                  for (int i = 0; i < 600; i++) {
                    client.getOutputStream().write('x');
                    Thread.sleep(100);
                  }
                });
      }
    }
  }

  @Test
  void anInterruptEndsAnAttemptAtASilentService() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      Endpoint endpoint =
          new Endpoint(URI.create("http://127.0.0.1:" + silent.getLocalPort()), null);
      Thread.currentThread().interrupt();

      assertThatThrownBy(() -> endpoint.post(Map.of(), reply -> true))
          .isInstanceOf(DeliveryException.class)
          .hasMessageNotContaining("timed out");
    } finally {
      Thread.interrupted();
    }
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
