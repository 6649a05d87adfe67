package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What pools and schedulers do alike, through the interface that they share. */
class ManagedPoolTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  enum Kind {
    QUEUE_FIRST,
    THREADS_FIRST,
    SCHEDULER
  }

  @ParameterizedTest
  @EnumSource
  void oneMethodCanReadResizeAndStopEitherKind(Kind kind) {
    ManagedPool pool = build(kind);

    PoolLimits applied = pool.resize(limits -> limits.withThreads(3, 3));

    assertThat(pool.name()).isEqualTo("test");
    assertThat(pool.limits())
        .isEqualTo(applied)
        .isEqualTo(PoolLimits.of(3, 3, 10, Duration.ofHours(1)));
    assertThat(pool.stats().coreThreads()).isEqualTo(3);
    assertThat(pool.shutdownGracefully(Duration.ofSeconds(Await.PATIENCE_SECONDS)).terminated())
        .isTrue();
  }

  @Test
  void terminationActionsRunOnceEachThoughOneThrows() {
    MillraceExecutor pool = MillraceExecutor.builder("p").threads(1).queueCapacity(1).build();
    List<String> ran = new ArrayList<>();
    pool.onTermination(
        () -> {
          throw new NoClassDefFoundError();
        });
    pool.onTermination(() -> ran.add("withdrawn")).run();
    pool.onTermination(() -> ran.add("before"));

    pool.shutdown();
    pool.onTermination(() -> ran.add("after"));
    pool.shutdownNow();

    assertThat(ran).containsExactly("before", "after");
  }

  @Test
  void aPoolFromAConstructorHasAnEmptyName() {
    assertThat(fixture.own(new MillraceScheduler(1)).name()).isEmpty();
    assertThat(fixture.own(new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(1))).name())
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void racingResizesLoseNoUpdate(Kind kind) throws Exception {
    ManagedPool pool = build(kind);

    fixture.race(
        4,
        () -> {
          for (int i = 0; i < 500; i++) {
            pool.resize(limits -> limits.withQueueCapacity(limits.queueCapacity() + 1));
          }
        });

    assertThat(pool.limits().queueCapacity()).isEqualTo(10 + 4 * 500);
  }

  @ParameterizedTest
  @EnumSource
  void aSetterThatRunsDuringTheChangeIsKept(Kind kind) throws Exception {
    ManagedPool pool = build(kind);
    Gate changing = fixture.gate();
    Call<PoolLimits> resize =
        fixture.call(
            () ->
                pool.resize(
                    limits -> {
                      changing.pass();
                      return limits.withQueueCapacity(20);
                    }));
    changing.awaitArrivals(1);

    ((ThreadPoolExecutor) pool).setKeepAliveTime(5, SECONDS);
    changing.open();

    assertThat(resize.result())
        .isEqualTo(pool.limits())
        .isEqualTo(PoolLimits.of(2, 2, 20, Duration.ofSeconds(5)));
  }

  @ParameterizedTest
  @EnumSource
  void aChangeThatFailsChangesNothingAndAffectsNoLaterResize(Kind kind) {
    ManagedPool pool = build(kind);
    PoolLimits before = pool.limits();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.resize(limits -> limits.withThreads(5, 4)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.resize(limits -> limits.withThreads(4, 4).withQueueCapacity(0)));
    assertThatNullPointerException()
        .isThrownBy(() -> pool.resize(limits -> null))
        .withMessage("The change returned null");
    assertThat(pool.limits()).isEqualTo(before);

    ((ThreadPoolExecutor) pool).setKeepAliveTime(5, SECONDS);
    pool.resize(before);
    assertThat(pool.limits()).isEqualTo(before);
  }

  @Test
  void aSingleThreadPoolRefusesToGrowThroughAFunction() {
    ManagedPool pool = fixture.own(MillraceExecutors.single("test", 1));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.resize(limits -> limits.withThreads(2, 2)))
        .withMessageContaining("single-thread");
  }

  @Test
  void aPoolOverAUsersQueueKeepsItsCapacity() {
    ManagedPool pool =
        fixture.own(new MillraceExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(7)));

    assertThat(pool.resize(limits -> limits.withThreads(2, 3)))
        .isEqualTo(pool.limits())
        .isEqualTo(PoolLimits.of(2, 3, 7, Duration.ZERO));
  }

  /** If the atomic resize held a lock while it waited for the monitor, this would deadlock. */
  @Test
  void aSynchronizedOverrideCompletesOnlyForChangesThatApply() throws Exception {
    List<Integer> applied = new CopyOnWriteArrayList<>();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(fixture.builder(1, 1, 10)) {
              @Override
              public synchronized void resize(PoolLimits limits) {
                super.resize(limits);
                applied.add(limits.queueCapacity());
              }
            });
    Semaphore computed = new Semaphore(0);
    Call<PoolLimits> doubling;

    synchronized (pool) {
      doubling =
          fixture.call(
              () ->
                  pool.resize(
                      limits -> {
                        computed.release();
                        return limits.withQueueCapacity(2 * limits.queueCapacity());
                      }));
      assertThat(computed.tryAcquire(Await.PATIENCE_SECONDS, SECONDS)).isTrue();
      pool.resize(pool.limits().withQueueCapacity(15));
    }

    assertThat(doubling.result().queueCapacity()).isEqualTo(30);
    assertThat(applied).containsExactly(15, 30);
  }

  private ManagedPool build(Kind kind) {
    if (kind == Kind.SCHEDULER) {
      return fixture.own(
          MillraceScheduler.builder("test")
              .threads(2)
              .queueCapacity(10)
              .keepAlive(Duration.ofHours(1))
              .build());
    }
    return fixture.build(fixture.builder(2, 2, 10).growth(Growth.valueOf(kind.name())));
  }
}
