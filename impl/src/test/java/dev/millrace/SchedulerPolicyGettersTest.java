package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A subclass that overrides the getters of the after-shutdown policies. The JDK's checks the tests.
 */
@ParameterizedClass(name = "{0}")
@EnumSource(PoolKind.class)
class SchedulerPolicyGettersTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter PoolKind kind;

  @Test
  void shutdownDropsTheDelayedTasksThatTheGetterDoesNotWant() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(false, false);
    Future<?> delayed = SchedulerFixture.distant(scheduler);

    ContractFixture.finish(scheduler);

    assertThat(delayed).isCancelled();
  }

  @Test
  void shutdownKeepsThePeriodicTasksThatTheGetterWants() {
    ScheduledThreadPoolExecutor scheduler = scheduler(true, true);
    Future<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);

    scheduler.shutdown();
    scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);

    assertThat(periodic).isNotDone();
    assertThat(scheduler.getQueue()).containsExactly((Runnable) periodic);
  }

  private ScheduledThreadPoolExecutor scheduler(boolean delayed, boolean periodic) {
    return fixture.own(
        kind == PoolKind.JDK
            ? new ScheduledThreadPoolExecutor(1, fixture::newThread) {
              @Override
              public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
                return delayed;
              }

              @Override
              public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
                return periodic;
              }
            }
            : new MillraceScheduler(1, fixture::newThread) {
              @Override
              public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
                return delayed;
              }

              @Override
              public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
                return periodic;
              }
            });
  }
}
