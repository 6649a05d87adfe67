package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.support.Task;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool that filled up while no thread could be started recovers at its next refusal. */
class FullWithoutWorkersTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final AtomicInteger failuresLeft = new AtomicInteger(Integer.MAX_VALUE);
  private final ThreadFactory factory =
      worker -> failuresLeft.getAndDecrement() > 0 ? null : new Thread(worker);
  private final Task stranded = Task.empty();

  /** The resize stands in for a race, in which a task is queued for a thread that then fails. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneThatGrowsFirst(boolean keyed) {
    PoolBuilder builder =
        fixture.builder(0, 1, 3).growth(Growth.THREADS_FIRST).threadFactory(factory);
    MillraceExecutor pool = fixture.build(keyed ? builder.perKey(1, 9) : builder);
    pool.execute(stranded);
    Task.empty(2).forEach(pool::execute);
    pool.resize(limits -> limits.withQueueCapacity(1));

    recovers(pool, pool, 0);
  }

  @ParameterizedTest
  @EnumSource(Growth.class)
  void oneWhoseKeyIsFull(Growth growth) {
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(2, 4, 100).growth(growth).threadFactory(factory).perKey(1, 2));
    Executor key = pool.forKey("a");
    key.execute(stranded);
    Task.empty(2).forEach(key::execute);

    recovers(pool, key, 0);
  }

  /**
   * One failure gets a second try, since another submitter may have relied on the reserved slot.
   */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aSchedulerWithNoCoreThread(int moreFailures) {
    MillraceScheduler scheduler =
        fixture.own(
            MillraceScheduler.builder("s")
                .threads(1)
                .queueCapacity(1)
                .threadFactory(factory)
                .build());
    scheduler.setCorePoolSize(0);
    scheduler.execute(stranded);

    recovers(scheduler, scheduler, moreFailures);
  }

  @Test
  void aPeriodicTaskThatACallerRanGetsASecondTryToo() throws InterruptedException {
    MillraceScheduler scheduler = fixture.own(new MillraceScheduler(1, factory));
    CountDownLatch runs = new CountDownLatch(2);
    Runnable periodic =
        (Runnable) scheduler.scheduleAtFixedRate(runs::countDown, 0, 1, MILLISECONDS);
    scheduler.remove(periodic);
    failuresLeft.set(1);

    periodic.run();

    assertThat(runs.await(15, SECONDS)).isTrue();
  }

  private void recovers(ThreadPoolExecutor pool, Executor entrance, int moreFailures) {
    assertThatThrownBy(() -> entrance.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class);
    pool.setRejectedExecutionHandler((task, full) -> {});
    failuresLeft.set(moreFailures);

    entrance.execute(Task.empty());

    stranded.awaitRun();
  }
}
