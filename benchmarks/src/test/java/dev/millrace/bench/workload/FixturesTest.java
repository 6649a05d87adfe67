package dev.millrace.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Family;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FixturesTest {
  private static final Shape SHAPE = new Shape(2, 1, 1_000, Bursts.SIZE);

  @Test
  void aForkJoinPoolIsIdleOnceItHasStarted() throws InterruptedException {
    RunningPool pool = new RunningPool("fork-join", new StandardSpec(64));

    assertThat(((ForkJoinPool) pool.executor()).getActiveThreadCount()).isZero();
    pool.terminate();
  }

  @Test
  void aGateHoldsForkJoinWorkersThatAreJustGoingIdle() throws InterruptedException {
    RunningPool pool = new RunningPool("fork-join", new StandardSpec(2));
    for (int i = 0; i < 1_000; i++) {
      Gate gate = Gate.hold(pool);
      assertThat(((ForkJoinPool) pool.executor()).getActiveThreadCount()).isEqualTo(2);
      gate.open();
    }
    pool.terminate();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"millrace", "millrace-guide", "jdk-linked", "fork-join", "jboss", "netty-group"})
  void aColdPoolStartsNoThreadAhead(String id) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    ExecutorService pool = Contenders.named(id).start(new StandardSpec(8).cold());

    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread))
        .map(Thread::getName)
        .noneMatch(name -> name.contains("worker"));
    pool.shutdown();
  }

  @Test
  void eachTurnHasANewPoolAndNoneLivesBetweenTurns() throws InterruptedException {
    SharedPool pool = started(new SharedPool(), "millrace");
    ExecutorService first = pool.executor();

    SharedPool.endTurn();
    assertThat(first.isTerminated()).isTrue();
    SharedPool.beginTurn();

    assertThat(pool.executor().isShutdown()).isFalse();
    pool.stop();
  }

  @Test
  void aLongLivedPoolThatPollsIsStoppedBetweenTurns() throws InterruptedException {
    SharedPool pool = started(new SharedPool.LongLived(), "jdk-conversant");

    SharedPool.endTurn();

    assertThat(pool.executor().isTerminated()).isTrue();
  }

  private static SharedPool started(SharedPool pool, String contender) throws InterruptedException {
    pool.contender = contender;
    pool.start(Family.GENERAL, SHAPE);
    return pool;
  }

  @Test
  void overloadRunsNoTaskBeforeItsClockStarts() throws InterruptedException {
    Overload.CountingPool pool = new Overload.CountingPool();
    pool.contender = "jdk-linked";
    pool.start(Family.GENERAL, SHAPE);
    pool.fill(SHAPE);
    pool.running.awaitWorkersAsleep();

    assertThat(((ThreadPoolExecutor) pool.executor()).getQueue()).hasSize(StandardSpec.BOUND);
    pool.executor().shutdownNow();
  }
}
