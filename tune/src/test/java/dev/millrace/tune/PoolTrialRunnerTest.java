package dev.millrace.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PoolTrialRunnerTest {
  private static final long MS = 1_000_000;
  private static final Semaphore NEVER = new Semaphore(0);

  static final class Hangs implements Runnable {
    @Override
    public void run() {
      NEVER.acquireUninterruptibly();
    }
  }

  static final class Throws implements Callable<String> {
    @Override
    public String call() throws IOException {
      throw new IOException("down");
    }
  }

  @Test
  void tasksThatNeverReturnEndTheirTrialAsMisses() throws Exception {
    try {
      Trial trial = new PoolTrialRunner(job(Hangs.class)).run(plan(Sizing.fixed(2, 3), 200 * MS));

      assertThat(trial.met()).isFalse();
      assertThat(trial.missed()).isEqualTo(trial.tasks());
      assertThat(trial.p99Nanos()).isNull();
    } finally {
      NEVER.release(2);
    }
  }

  @Test
  void tasksThatThrowAreMissesAndCostNoWorker() throws Exception {
    Trial trial =
        new PoolTrialRunner(job(Throws.class)).run(plan(Sizing.fixed(1, 100), 30_000 * MS));

    assertThat(trial.failed()).isEqualTo(trial.tasks()).isEqualTo(trial.missed());
    assertThat(trial.firstFailure()).isEqualTo("java.io.IOException: down");
  }

  @Test
  void aTaskTakesNoLessThanItsDescriptionAndWhatFindsTheQueueFullIsRejected() throws Exception {
    Trial trial =
        new PoolTrialRunner(new DescribedJob(MS, 100 * MS, 0))
            .run(plan(Sizing.fixed(1, 1), 30_000 * MS));

    assertThat(trial.p50Nanos()).isGreaterThanOrEqualTo(101 * MS);
    assertThat(trial.rejected()).isPositive().isEqualTo(trial.missed());
    assertThat(trial.busyCores()).isPositive();
  }

  static final class Counts implements Callable<Integer> {
    static final AtomicInteger INSIDE = new AtomicInteger();
    static final AtomicInteger MOST = new AtomicInteger();

    @Override
    public Integer call() throws InterruptedException {
      MOST.accumulateAndGet(INSIDE.incrementAndGet(), Math::max);
      Thread.sleep(25);
      return INSIDE.decrementAndGet();
    }
  }

  @Test
  void noMoreOfAUsersTasksRunAtOnceThanTheDownstreamLimit() throws Exception {
    Trial trial =
        new PoolTrialRunner(job(Counts.class)).run(plan(Sizing.fixed(20, 100), 2, 30_000 * MS));

    assertThat(Counts.MOST.get()).isBetween(1, 2);
    assertThat(trial.downstreamNanos()).isGreaterThan(20.0 * MS);
  }

  @Test
  void aDescribedTaskQueuesForTheDownstreamLimit() throws Exception {
    Trial trial =
        new PoolTrialRunner(new DescribedJob(0, 20 * MS, 0))
            .run(plan(Sizing.fixed(50, 100), 1, 30_000 * MS));

    // They arrive within 200 ms, and pass one at a time.
    assertThat(trial.p99Nanos())
        .isGreaterThanOrEqualTo((20L * trial.tasks() - 200) * MS)
        .isGreaterThan(40 * MS);
    assertThat(trial.met()).isFalse();
  }

  @Test
  void theBoundInTimeRejectsThoughTheQueueHasRoom() throws Exception {
    Sizing sizing = new Sizing(1, 1, 1_000, false, new WaitBound(1));

    assertThat(
            new PoolTrialRunner(new DescribedJob(0, 30 * MS, 0))
                .run(plan(sizing, 30_000 * MS))
                .rejected())
        .isPositive();
  }

  @Test
  void theShapesOfTheJdksPoolsCanBeTried() throws Exception {
    PoolTrialRunner runner = new PoolTrialRunner(new DescribedJob(0, 0, 0));

    assertThat(
            runner
                .run(
                    plan(
                        new CurrentPool(0, 50, CurrentPool.UNBOUNDED, false).sizing(), 30_000 * MS))
                .missed())
        .isZero();
    assertThat(runner.run(plan(new CurrentPool(0, 50, 0, false).sizing(), 30_000 * MS)).missed())
        .isZero();
  }

  private static Job job(Class<?> type) throws Exception {
    return UserJob.make(type);
  }

  private static TrialPlan plan(Sizing sizing, long drainNanos) {
    return plan(sizing, null, drainNanos);
  }

  private static TrialPlan plan(Sizing sizing, Integer downstreamLimit, long drainNanos) {
    return new TrialPlan(
        TrialPlan.Purpose.SEARCH,
        sizing,
        new Traffic(100, 1, MS),
        downstreamLimit,
        30_000 * MS,
        0,
        200 * MS,
        drainNanos,
        1);
  }
}
