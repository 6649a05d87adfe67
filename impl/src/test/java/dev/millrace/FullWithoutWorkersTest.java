package dev.millrace;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.support.Task;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool that filled up while no thread could be started recovers at its next refusal. */
class FullWithoutWorkersTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final AtomicBoolean healthy = new AtomicBoolean();
  private final ThreadFactory factory = worker -> healthy.get() ? new Thread(worker) : null;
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

    recovers(pool);
  }

  @Test
  void aSchedulerWithNoCoreThread() {
    MillraceScheduler scheduler =
        fixture.own(
            MillraceScheduler.builder("s")
                .threads(1)
                .queueCapacity(1)
                .threadFactory(factory)
                .build());
    scheduler.setCorePoolSize(0);
    scheduler.execute(stranded);

    recovers(scheduler);
  }

  private void recovers(ThreadPoolExecutor pool) {
    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class);
    pool.setRejectedExecutionHandler((task, full) -> {});
    healthy.set(true);

    pool.execute(Task.empty());

    stranded.awaitRun();
  }
}
