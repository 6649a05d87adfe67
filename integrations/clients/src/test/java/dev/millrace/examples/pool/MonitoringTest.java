package dev.millrace.examples.pool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.PoolBuilder;
import dev.millrace.PoolDiagnoser;
import dev.millrace.clients.Eventually;
import dev.millrace.micrometer.MillraceMetrics;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.LabelStats;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.monitor.PoolStats;
import dev.millrace.monitor.RunningTask;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import javax.management.JMX;
import javax.management.ObjectName;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The examples of the pages on monitoring and troubleshooting. */
class MonitoringTest {
  private static final ThreadLocal<String> ROUTE = ThreadLocal.withInitial(() -> "/orders");

  @RegisterExtension final Pools pools = new Pools();

  private final Queue<String> log = new ConcurrentLinkedQueue<>();

  @Test
  void aFailureThatNobodyReadsIsCountedAndHeardUnderItsLabel() throws Exception {
    MillraceExecutor pool = monitored();

    Future<?> unread = pool.submit(() -> Integer.parseInt("none"));
    pools.drain(pool);

    PoolStats stats = pool.stats();
    assertThat(unread).isDone();
    assertThat(stats.toMap()).containsEntry("failed", 1L);
    assertThat(stats.runTime().orElseThrow().count()).isEqualTo(1);
    assertThat(log).singleElement().asString().startsWith("/orders: java.lang.NumberFormat");
    assertThat(pool.labels())
        .extracting(LabelStats::label, LabelStats::failed)
        .containsExactly(tuple("/orders", 1L));
  }

  @Test
  void jmxChangesLimitsUntilThePoolEnds() throws Exception {
    MillraceExecutor pool = monitored();
    ObjectName name = new ObjectName("dev.millrace:type=Pool,name=orders");
    var server = ManagementFactory.getPlatformMBeanServer();

    JMX.newMXBeanProxy(server, name, PoolMXBean.class)
        .changeLimits("maxThreads=64, expireAfter=2s");

    assertThat(pool.limits().maxThreads()).isEqualTo(64);
    assertThat(pool.limits().expireAfter()).contains(Duration.ofSeconds(2));
    pools.drain(pool);
    assertThat(server.isRegistered(name)).isFalse();
  }

  @Test
  void anAlarmShowsWhereALongTaskStandsAndThenClears() throws Exception {
    BlockingQueue<Alarm> pager = new LinkedBlockingQueue<>();
    PoolBuilder builder = MillraceExecutor.builder("orders").threads(2).queueCapacity(10);
    builder.alarms(Alarms.defaults().onRunAbove(Duration.ofMillis(500)).reportTo(pager::add));
    MillraceExecutor pool = pools.add(builder.build());

    pools.occupy(pool, 1);

    Alarm raised = pager.poll(Pools.PATIENCE.toSeconds(), SECONDS);
    assertThat(raised.kind()).isEqualTo(Alarm.Kind.LONG_RUN);
    assertThat(raised.stack())
        .extracting(StackTraceElement::getMethodName)
        .contains("awaitRelease");
    assertThat(raised.diagnosis()).isPresent();
    pools.release();
    Eventually.until("it clears", () -> pager.stream().anyMatch(Alarm::cleared));
  }

  @Test
  void bothBindersShowThePool() throws Exception {
    MillraceExecutor pool = monitored();
    MeterRegistry registry = new SimpleMeterRegistry();

    new ExecutorServiceMetrics(pool, "orders", Tags.empty()).bindTo(registry);
    new MillraceMetrics(pool, "orders", Tags.empty()).bindTo(registry);
    pools.occupy(pool, 1);

    assertThat(registry.get("executor.active").gauge().value()).isEqualTo(1);
    assertThat(registry.get("executor.submitted").functionCounter().count()).isEqualTo(1);
    pools.drain(pool);
    assertThat(registry.find("executor.submitted").meters()).isEmpty();
  }

  @Test
  void flightRecorderNeedsNoOption(@TempDir Path folder) throws Exception {
    MillraceExecutor pool = pools.add(MillraceExecutors.fixed("recorded", 1, 1));
    Path file = folder.resolve("pool.jfr");

    try (Recording recording = new Recording()) {
      recording.enable("dev.millrace.Resize");
      recording.start();
      pool.resize(limits -> limits.withQueueCapacity(2));
      recording.dump(file);
    }

    assertThat(RecordingFile.readAllEvents(file))
        .anyMatch(event -> event.getEventType().getName().equals("dev.millrace.Resize"));
  }

  @Test
  void aDiagnosisNamesTheCallThatHangs() throws Exception {
    MillraceExecutor pool = monitored();
    pools.occupy(pool, 8);

    Diagnosis diagnosis = pool.diagnose();

    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.SLOW_DEPENDENCY);
    assertThat(diagnosis.summary()).contains("8 of 8 workers");
    assertThat(pool.running()).extracting(RunningTask::label).hasSize(8).containsOnly("/orders");
  }

  @Test
  void aPoolOfTheJdkCanBeDiagnosedToo() throws Exception {
    ThreadPoolExecutor jdkPool = pools.add((ThreadPoolExecutor) Executors.newFixedThreadPool(2));
    pools.occupy(jdkPool, 2);
    jdkPool.execute(() -> {});

    Diagnosis diagnosis = new PoolDiagnoser(jdkPool).diagnose("legacy", Map::of);

    assertThat(diagnosis.verdict().isTrouble()).isTrue();
    assertThat(diagnosis.workers()).isNotEmpty();
  }

  private MillraceExecutor monitored() {
    MillraceExecutor pool =
        MillraceExecutor.builder("orders")
            .threads(8, 32)
            .queueCapacity(1_000)
            .timing()
            .label(task -> ROUTE.get())
            .statsByLabel()
            .onFailure((label, failure) -> log.add(label + ": " + failure))
            .jmx()
            .build();
    return pools.add(pool);
  }
}
