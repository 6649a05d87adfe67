package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code virtualThreads}. {@code ThreadPerTaskModelTest} has its races. */
@SuppressWarnings("FutureReturnValueIgnored")
class VirtualThreadsTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  private static PoolBuilder builder(int threads) {
    return MillraceExecutor.builder("virtual")
        .threads(threads)
        .queueCapacity(20_000)
        .virtualThreads();
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_20)
  void onJava17BuildSaysWhatItNeeds() {
    assertThatIllegalStateException()
        .isThrownBy(builder(1)::build)
        .withMessageContaining("needs Java 21 or later for virtualThreads");
  }

  /**
   * A missing thread stands in for a race, in which the pool briefly has no use for a successor.
   */
  @Test
  void aThreadWhoseTaskThrewAndThatHadNoSuccessorRunsNoOtherTask() throws Exception {
    AtomicInteger asked = new AtomicInteger();
    PoolBuilder builder =
        MillraceExecutor.builder("each")
            .threads(1)
            .queueCapacity(9)
            .threadFactory(
                worker -> {
                  Thread thread = new Thread(worker);
                  thread.setUncaughtExceptionHandler((dead, failure) -> {});
                  return asked.incrementAndGet() == 2 ? null : thread;
                });
    builder.threadPerTask = true;
    MillraceExecutor pool = fixture.build(builder);
    Gate gate = fixture.gate();
    ThreadLocal<String> user = new ThreadLocal<>();
    pool.execute(
        () -> {
          user.set("first");
          gate.pass();
          throw new IllegalStateException("broken");
        });
    Future<String> second = pool.submit(user::get);

    gate.open();

    assertThat(PoolFixture.get(second)).isNull();
  }

  @Nested
  @EnabledForJreRange(min = JRE.JAVA_21)
  class OnJava21 {
    private static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

    /** A forecast is kept for a millisecond, so only the compiled rounds meet a stale one. */
    @Test
    @Tag("slow")
    void aBurstOfKeysIsNotJudgedByAForecastOfFewerWorkers() {
      MillraceExecutor pool =
          fixture.build(builder(16).perKey(1, 10).shedLoad(Duration.ofSeconds(1)));
      int key = 0;
      for (int round = 0; round < 10; round++) {
        for (int i = 0; i < 40; i++) {
          pool.forKey(key++).execute(() -> LockSupport.parkNanos(50_000_000));
          if (i == 0) {
            LockSupport.parkNanos(3_000_000);
          }
        }
        Await.until("the burst is over", () -> pool.getPoolSize() == 0);
      }

      assertThat(pool.stats().rejected()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "keys", "weights", "timed", "priorities", "stealing"})
    void eachTaskHasANewVirtualThreadThatInheritsNothing(String option) throws Exception {
      PoolBuilder builder = builder(3);
      switch (option) {
        case "keys" -> builder.perKey(1, 20_000);
        case "weights" -> builder.queueWeight(20_000, task -> 1);
        case "timed" -> builder.interruptAfter(Duration.ofHours(1));
        case "priorities" -> builder.queueing(Queueing.PRIORITY);
        case "stealing" -> builder.queueing(Queueing.WORK_STEALING).prestart(true);
        default -> {}
      }
      MillraceExecutor pool = fixture.build(builder);
      Set<Thread> threads = ConcurrentHashMap.newKeySet();
      Set<String> seen = ConcurrentHashMap.newKeySet();
      USER.set("submitter");

      try {
        for (int i = 0; i < 10_000; i++) {
          (option.equals("keys") ? pool.forKey(i % 5) : pool)
              .execute(
                  () -> {
                    threads.add(Thread.currentThread());
                    seen.add(
                        USER.get() + " on " + Thread.currentThread().getClass().getSimpleName());
                    USER.set("an earlier task");
                  });
        }
      } finally {
        USER.remove();
      }

      Await.until("all have run", () -> pool.getCompletedTaskCount() == 10_000);
      Await.until("the idle pool has no thread", () -> pool.getPoolSize() == 0);
      assertThat(threads).hasSize(10_000);
      assertThat(seen).containsExactly("null on VirtualThread");
      assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(3);
    }

    @Test
    void theLimitIsHowManyRunAndWaitingTasksHaveNoThread() {
      MillraceExecutor pool = fixture.build(builder(1).threads(1, 5_000).queueCapacity(100));
      Gate gate = fixture.occupy(pool, 5_000);
      IntStream.range(0, 100).forEach(i -> pool.execute(gate::pass));
      assertThatThrownBy(() -> pool.execute(gate::pass)).hasMessageContaining("queue is full");
      assertThat(pool.stats().toString()).contains("5000 of 5000 virtual threads", "100 of 100");
      assertThat(pool.prestartAllCoreThreads()).isZero();

      pool.resize(limits -> limits.withThreads(1, 5_040));

      gate.awaitArrivals(5_040);
      assertThat(pool.getQueue()).hasSize(60);
    }

    @Test
    void aLowerLimitHoldsOnceThePresentTasksHaveEnded() {
      MillraceExecutor pool = fixture.build(builder(4));
      Gate first = fixture.occupy(pool, 4);
      Gate second = fixture.gate();
      IntStream.range(0, 4).forEach(i -> pool.execute(second::pass));

      pool.resize(limits -> limits.withThreads(1, 1));
      first.open();

      second.awaitArrivals(1);
      Await.until("the others have left", () -> pool.getPoolSize() == 1);
      assertThat(pool.getQueue()).hasSize(3);
    }

    @Test
    void interruptsReachATaskOnALaterThreadOfItsSlot() throws Exception {
      MillraceExecutor pool = fixture.build(builder(1).timing());
      Gate gate = fixture.occupy(pool, 1);
      Callable<Boolean> sleep = () -> new CountDownLatch(1).await(1, TimeUnit.HOURS);
      Future<?> overrun = pool.submit(sleep);
      gate.open();
      Await.until("it runs", () -> pool.getCompletedTaskCount() == 1);

      pool.resize(limits -> limits.withInterruptAfter(Duration.ofMillis(1)));
      assertThatThrownBy(() -> PoolFixture.get(overrun))
          .hasCauseInstanceOf(InterruptedException.class);
      pool.resize(limits -> limits.withInterruptAfter(null));
      Future<?> stopped = pool.submit(sleep);
      Await.until("it runs", () -> pool.getQueue().isEmpty());
      pool.shutdownNow();

      assertThatThrownBy(() -> PoolFixture.get(stopped))
          .hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aTaskThatThrowsReachesTheHandlerAndTheNextRuns() throws Exception {
      List<String> heard = new CopyOnWriteArrayList<>();
      MillraceExecutor pool =
          fixture.build(
              builder(1).uncaughtExceptionHandler((thread, e) -> heard.add(thread.getName())));
      Gate gate = fixture.occupy(pool, 1);
      pool.execute(() -> Integer.parseInt("planted"));
      Future<String> next = pool.submit(() -> Thread.currentThread().getName());

      gate.open();

      assertThat(PoolFixture.get(next)).isEqualTo("virtual-3");
      Await.until("the handler hears", () -> heard.equals(List.of("virtual-2")));
    }

    @Test
    void aPlatformThreadKeepsTheJvmAliveWhileThereAreTasks() {
      fixture.occupy(
          fixture.build(
              MillraceExecutor.builder("free")
                  .threads(1)
                  .queueCapacity(1)
                  .virtualThreads()
                  .daemon(true)),
          1);
      Gate gate =
          fixture.occupy(
              fixture.build(
                  MillraceExecutor.builder("held").threads(1).queueCapacity(1).virtualThreads()),
              1);

      List<Thread> keepers =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().matches("(free|held)-keeper"))
              .toList();

      assertThat(keepers).extracting(Thread::getName).containsExactly("held-keeper");
      assertThat(keepers.get(0).isDaemon()).isFalse();
      gate.open();
      Await.ended(keepers.get(0));
    }

    @Test
    void theJvmIsKeptAliveForTheTerminatedHook() throws Exception {
      Gate hook = fixture.gate();
      class Hooked extends MillraceExecutor {
        Hooked(PoolBuilder builder) {
          super(builder);
        }

        @Override
        protected void terminated() {
          hook.pass();
        }
      }
      MillraceExecutor pool =
          fixture.own(
              MillraceExecutor.builder("hooked")
                  .threads(1)
                  .queueCapacity(1)
                  .virtualThreads()
                  .build(Hooked::new));
      Gate task = fixture.occupy(pool, 1);
      Thread keeper =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().equals("hooked-keeper"))
              .findAny()
              .orElseThrow();

      pool.shutdown();
      task.open();
      hook.awaitArrivals(1);
      keeper.join(300);

      assertThat(keeper.isAlive()).isTrue();
    }

    @Test
    void autoSizeRaisesTheLimitForTasksThatBlock() {
      MillraceExecutor pool = fixture.build(builder(1).threads(1, 500).autoSize());
      for (int i = 0; i < 20_000; i++) {
        pool.execute(() -> LockSupport.parkNanos(20_000_000));
      }

      Await.until("it has grown", () -> pool.getActiveCount() >= 100);
      assertThat(pool.stats().targetThreads().getAsInt()).isGreaterThan(50);
    }

    @Test
    void theDiagnosisGroupsTheRunningTasks() {
      MillraceExecutor pool = fixture.build(builder(2_000));
      fixture.occupy(pool, 2_000);

      Diagnosis diagnosis = pool.diagnose();

      assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.SLOW_DEPENDENCY);
      assertThat(diagnosis.summary()).contains("2000 of 2000 workers", "Gate.pass");
    }

    private static volatile Gate initializing;

    private static final class SlowToInitialize {
      static {
        initializing.pass();
      }

      static void use() {}
    }

    @Test
    void theDiagnosisNamesPinning() {
      MillraceExecutor pool = fixture.build(builder(10));
      initializing = fixture.gate();
      pool.execute(() -> SlowToInitialize.use());
      initializing.awaitArrivals(1);

      assertThat(pool.diagnose().summary()).contains("Pinned virtual threads hold 1 of the JVM's");
    }

    @Test
    void whatDoesNotCombineIsRefusedByName() {
      Map.of(
              "threadFactory", builder(1).threadFactory(Thread::new),
              "slack", builder(1).slack(Duration.ofMillis(1)))
          .forEach(
              (name, builder) ->
                  assertThatIllegalStateException()
                      .isThrownBy(builder::build)
                      .withMessageContainingAll(name, "virtualThreads"));
    }
  }
}
