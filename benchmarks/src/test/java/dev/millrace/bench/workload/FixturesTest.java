package dev.millrace.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class FixturesTest {
  @Test
  void aForkJoinPoolIsIdleOnceItHasStarted() throws InterruptedException {
    RunningPool pool = new RunningPool("fork-join", new Spec(Spec.WIDE));

    assertThat(((ForkJoinPool) pool.executor()).getActiveThreadCount()).isZero();
    pool.terminate();
  }

  @Test
  void aGateHoldsForkJoinWorkersThatAreJustGoingIdle() throws InterruptedException {
    RunningPool pool = new RunningPool("fork-join", new Spec(2));
    for (int i = 0; i < 1_000; i++) {
      Gate gate = Gate.hold(pool);
      assertThat(((ForkJoinPool) pool.executor()).getActiveThreadCount()).isEqualTo(2);
      gate.open();
    }
    pool.terminate();
  }

  @Test
  void overloadRunsNoTaskBeforeItsClockStarts() throws InterruptedException {
    Overload.CountingPool pool = new Overload.CountingPool();
    pool.contender = "jdk-linked";
    pool.start();

    new Overload().fill(pool);
    pool.running.awaitWorkersAsleep();

    assertThat(((ThreadPoolExecutor) pool.executor()).getQueue()).hasSize(Spec.BOUND);
    pool.executor().shutdownNow();
  }
}
