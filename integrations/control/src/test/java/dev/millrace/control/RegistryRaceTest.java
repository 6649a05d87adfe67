package dev.millrace.control;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.MillraceExecutor;
import dev.millrace.monitor.Alarms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes and alarms, in the orders and with the faults that could break them. */
class RegistryRaceTest {
  @AutoClose final Fixture fixture = new Fixture();
  private final PoolRegistry registry = fixture.registry;
  private final MillraceExecutor orders = fixture.pool("orders");
  private final ManualSource source = new ManualSource("centre", registry);

  @Test
  void keysThatWereRefusedAtRegistrationAllApplyOnceTheyAreCorrected() {
    registry.setCeilings(256, 1_000);
    source.publish("late.coreThreads=6", "late.maxThreads=500");
    MillraceExecutor late = fixture.pool("late");

    source.publish("late.coreThreads=6", "late.maxThreads=200");

    assertThat(List.of(late.getCorePoolSize(), late.getMaximumPoolSize())).containsExactly(6, 200);
  }

  @Test
  void aLatePoolGetsTheLatestValueOfEachKeyInOneChange() {
    ManualSource other = new ManualSource("other", registry);
    other.publish("late.maxThreads=9");
    source.publish("late.coreThreads=20", "late.maxThreads=10");
    other.publish("late.maxThreads=40");
    source.publish("late.coreThreads=20", "late.maxThreads=10", "orders.maxThreads=9");

    assertThat(fixture.pool("late").limits().toString()).contains("coreThreads=20, maxThreads=40");
  }

  @Test
  void aSubscriberThatInterruptsAndThrowsEndsNoSource(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("pools"), "orders.maxThreads=9");
    Runnable unused =
        registry.subscribe(
            event -> {
              Thread.currentThread().interrupt();
              throw new AssertionError("broken");
            });
    registry.follow(ConfigSource.file(file));
    Fixture.until("the first applies", () -> orders.getMaximumPoolSize() == 9);

    Files.writeString(file, "orders.maxThreads=10");

    Fixture.until("the second applies", () -> orders.getMaximumPoolSize() == 10);
  }

  @Test
  @Tag("slow")
  void nothingThatWaitedBehindAStuckChangeAppliesAfterTheClose() throws InterruptedException {
    Semaphore unstuck = new Semaphore(0);
    registerPlain("stuck", unstuck::acquireUninterruptibly);
    Thread first = new Thread(() -> registry.change("first", Map.of("stuck.maxThreads", "9")));
    first.start();
    Fixture.until("it is stuck", unstuck::hasQueuedThreads);
    Thread waiting = new Thread(() -> source.publish("orders.maxThreads=11"));
    waiting.start();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> registry.change("second", Map.of("orders.maxThreads", "10")))
        .withMessageContaining("an earlier change has not finished");
    Fixture.until("the source waits", () -> waiting.getState() == Thread.State.WAITING);
    registry.close();
    unstuck.release();
    waiting.join();

    assertThat(orders.getMaximumPoolSize()).isEqualTo(8);
  }

  @Test
  void whatTheOwnerChangesDuringADocumentStays() {
    ThreadPoolExecutor second = registerPlain("second", () -> {});
    registerPlain("first", () -> second.setKeepAliveTime(5, SECONDS));

    source.publish("first.maxThreads=9", "second.maxThreads=9");

    assertThat(List.of((long) second.getMaximumPoolSize(), second.getKeepAliveTime(SECONDS)))
        .containsExactly(9L, 5L);
  }

  @Test
  void whatTheOwnerChangesWhileThreadsStartStays() {
    ThreadPoolExecutor plain = registerPlain("plain", () -> {});
    plain.setCorePoolSize(1);
    fixture.hang(plain, 2);
    plain.setThreadFactory(
        worker -> {
          plain.setKeepAliveTime(5, SECONDS);
          return new Thread(worker);
        });

    source.publish("plain.coreThreads=2");

    assertThat(plain.getKeepAliveTime(SECONDS)).isEqualTo(5);
  }

  @Test
  void aSubscriberCannotRegisterAPoolThatWouldMissItsKeys() {
    Runnable unsubscribe = registry.subscribe(event -> registerPlain("late", () -> {}));
    source.publish("orders.maxThreads=9", "late.maxThreads=7");
    unsubscribe.run();

    assertThat(registry.pool("late")).isEmpty();
    assertThat(fixture.pool("late").getMaximumPoolSize()).isEqualTo(7);
  }

  @Test
  void anErrorTakesTheDocumentBackButNotTheOwnersChange() {
    registerPlain(
        "unlinked",
        () -> {
          orders.setMaximumPoolSize(50);
          throw new NoSuchMethodError("resize");
        });

    source.publish("orders.maxThreads=20", "orders.queueCapacity=7", "unlinked.maxThreads=9");

    assertThat(orders.limits().toString()).contains("maxThreads=50, queueCapacity=100");
    assertThat(fixture.sourceStatus()).contains("NoSuchMethodError");
  }

  @Test
  void aSubscriberCannotSlipAChangeIntoAnother() {
    Runnable unused =
        registry.subscribe(event -> registry.change("clamp", Map.of("orders.maxThreads", "50")));

    source.publish("orders.maxThreads=100");

    assertThat(orders.getMaximumPoolSize()).isEqualTo(100);
    assertThat(fixture.refusals()).singleElement().asString().contains("within another change");
  }

  @Test
  void aPoolThatCannotBeReadSilencesNoOtherAndLeavingClearsAnAlarm() {
    Semaphore readable = new Semaphore(1);
    fixture.register(
        "frozen",
        new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          public int getActiveCount() {
            readable.acquireUninterruptibly();
            readable.release();
            return 0;
          }
        });
    Queue<PoolEvent> events = new ConcurrentLinkedQueue<>();
    registry.watch(Alarms.none().onAllBusy(Duration.ZERO));
    Runnable unused = registry.subscribe(events::add);
    readable.acquireUninterruptibly();
    Fixture.until("a reader is stuck", readable::hasQueuedThreads);

    fixture.hang(orders, 5);
    Fixture.until("the other pool's alarm is raised", () -> !events.isEmpty());
    registry.unregister("orders");

    assertThat(events)
        .map(PoolEvent::type)
        .containsExactly(PoolEvent.Type.ALARM, PoolEvent.Type.CLEARED);
    readable.release();
  }

  /** Registers a pool that takes a step before it raises its maximum. */
  private ThreadPoolExecutor registerPlain(String name, Runnable step) {
    return fixture.register(
        name,
        new ThreadPoolExecutor(2, 4, 1, SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          public void setMaximumPoolSize(int size) {
            step.run();
            super.setMaximumPoolSize(size);
          }
        });
  }
}
