package dev.millrace.bench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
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

  private static Job job(Class<?> type) throws Exception {
    return UserJob.make(type);
  }

  private static TrialPlan plan(Sizing sizing, long drainNanos) {
    return new TrialPlan(
        TrialPlan.Purpose.SEARCH,
        sizing,
        new Traffic(100, 1, MS),
        30_000 * MS,
        0,
        200 * MS,
        drainNanos,
        1);
  }
}
