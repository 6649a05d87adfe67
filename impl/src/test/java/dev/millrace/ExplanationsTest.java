package dev.millrace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.monitor.PoolStats;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.LogRecord;
import javax.management.JMX;
import javax.management.ObjectName;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What alarms, the log, Flight Recorder, JMX and the plain maps tell of a pool. */
@SuppressWarnings("FutureReturnValueIgnored")
class ExplanationsTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final BlockingQueue<Alarm> heard = new LinkedBlockingQueue<>();

  @Test
  void aRejectionAlarmShowsThePoolAtTheFirstRejection() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(1, 1, 10).alarms(Alarms.none().onRejections().reportTo(heard::add)));
    Gate busy = fixture.occupy(pool, 1);

    while (ContractFixture.tryExecute(pool, Task.empty())) {}
    busy.open();

    PoolStats then = next().stats();
    assertThat(List.of(then.queueDepth(), then.activeThreads(), then.rejected()))
        .isEqualTo(List.of(10, 1, 1L));
  }

  @Test
  void anAlarmAboutAStallShowsAHungWorkerAndCarriesTheDiagnosis() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(4, 4, 5_000)
                .alarms(Alarms.none().onAllBusy(Duration.ofSeconds(1)).reportTo(heard::add)));
    fixture.occupy(pool, 3);
    Collections.<Runnable>nCopies(5_000, () -> LockSupport.parkNanos(10_000_000))
        .forEach(pool::execute);

    Alarm alarm = next();

    assertThat(alarm.stack()).map(StackTraceElement::getMethodName).contains("pass");
    assertThat(alarm.diagnosis().orElseThrow().summary()).contains("3 of 4 workers");
    assertThat(alarm.toMap())
        .containsEntry("kind", "ALL_BUSY")
        .containsKeys("stats", "stack", "diagnosis");
    assertPlain(alarm.toMap());
  }

  @Test
  void anAlarmWithAShortThresholdDoesNotSayThatAllIsWell() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(2, 2, 5)
                .alarms(Alarms.none().onAllBusy(Duration.ofMillis(40)).reportTo(heard::add)));
    fixture.occupy(pool, 1);
    Await.parked(pool.running().get(0).thread());

    // The pool is all busy only from here on, so a slow start cannot use up the threshold.
    pool.resize(pool.limits().withThreads(1, 1));

    assertThat(next().diagnosis().orElseThrow().verdict())
        .isEqualTo(Diagnosis.Verdict.SLOW_DEPENDENCY);
  }

  @Test
  void theMapsHoldOnlyPlainValues() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 2, 5).autoSize().expireAfter(Duration.ofMinutes(1)));
    fixture.occupy(pool, 1);

    assertThat(pool.stats().toMap())
        .containsEntry("expireAfterMillis", 60_000.0)
        .containsKeys("queueWait", "longestRunMillis", "targetThreads")
        .doesNotContainKey("interruptAfterMillis");
    assertPlain(List.of(pool.stats().toMap(), pool.running().get(0).toMap()));
  }

  @Test
  void eachChangeOfLimitsIsLoggedOnce() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 2, 5).autoSize());
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1));

    try (LogCapture log = new LogCapture()) {
      pool.resize(limits -> limits.withThreads(2, 9).withExpireAfter(Duration.ofSeconds(2)));
      pool.resize(pool.limits());
      pool.setKeepAliveTime(5, SECONDS);
      assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(10));
      scheduler.setCorePoolSize(2);
      scheduler.resize(limits -> limits.withThreads(3, 3));

      assertThat(log.records)
          .map(LogRecord::getMessage)
          .containsExactly(
              "Pool \"test\" changed coreThreads from 1 to 2, maxThreads from 2 to 9, expireAfter from off to 2s",
              "Pool \"test\" changed keepAlive from 1h to 5s",
              "A pool changed coreThreads from 2 to 3");
    }
  }

  @Test
  void jmxListsTheTasksAndDiagnoses() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 5).timing().jmx().label(task -> "export"));
    PoolMXBean bean =
        JMX.newMXBeanProxy(
            ManagementFactory.getPlatformMBeanServer(),
            new ObjectName("dev.millrace:type=Pool,name=test"),
            PoolMXBean.class);
    fixture.occupy(pool, 1);

    assertThat(bean.running())
        .singleElement()
        .asString()
        .startsWith("\"export\" on test-thread-1, running for");
    assertThat(bean.diagnose()).startsWith("test: SLOW_DEPENDENCY");
    assertThat(bean.getLongestRunMillis()).isGreaterThan(300);
    assertThat(bean.getOldestWaitMillis()).isZero();
  }

  @Test
  void flightRecorderGetsEachKindOfEvent(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("pool.jfr");
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 0)
                .label(task -> "export")
                .alarms(Alarms.none().onRejections().reportTo(heard::add)));
    try (Recording recording = new Recording()) {
      recording.enable("dev.millrace.SlowTask").withThreshold(Duration.ZERO);
      recording.start();
      Gate busy = fixture.occupy(pool, 1);
      ContractFixture.tryExecute(pool, Task.empty());
      next();
      pool.setMaximumPoolSize(2);
      busy.open();
      ContractFixture.finish(pool);
      recording.dump(file);
    }

    Map<String, RecordedEvent> events = new HashMap<>();
    RecordingFile.readAllEvents(file)
        .forEach(event -> events.putIfAbsent(event.getEventType().getName(), event));
    assertThat(events.get("dev.millrace.SlowTask").getString("label")).isEqualTo("export");
    assertThat(events.get("dev.millrace.Rejections").getLong("total")).isEqualTo(1);
    assertThat(events.get("dev.millrace.Resize").getString("change"))
        .isEqualTo("maxThreads from 1 to 2");
    assertThat(events.get("dev.millrace.Alarm").getString("pool")).isEqualTo("test");
  }

  @Test
  void theLibraryWorksWithoutFlightRecorder() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--limit-modules",
                "java.management",
                "-cp",
                System.getProperty("java.class.path"),
                WithoutRecorder.class.getName())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
        .contains("changed maxThreads", "1 rejected", "answer 42");
  }

  /** Runs in a JVM that has no {@code jdk.jfr}. */
  static final class WithoutRecorder {
    public static void main(String[] args) throws Exception {
      MillraceExecutor pool =
          MillraceExecutor.builder("bare")
              .threads(1)
              .queueCapacity(1)
              .daemon(true)
              .rejection(Rejections.discard())
              .build();
      pool.setMaximumPoolSize(2);
      System.out.println("answer " + pool.submit(() -> 42).get(15, SECONDS));
      pool.shutdown();
      pool.execute(() -> {});
      System.out.println(pool.diagnose());
    }
  }

  private Alarm next() throws InterruptedException {
    return requireNonNull(heard.poll(Await.PATIENCE_SECONDS, SECONDS), "an alarm");
  }

  private static void assertPlain(Object value) {
    if (value instanceof Map<?, ?> map) {
      assertThat(map.keySet()).allMatch(String.class::isInstance);
      map.values().forEach(ExplanationsTest::assertPlain);
    } else if (value instanceof List<?> list) {
      list.forEach(ExplanationsTest::assertPlain);
    } else {
      assertThat(value)
          .isInstanceOfAny(String.class, Boolean.class, Integer.class, Long.class, Double.class);
    }
  }
}
