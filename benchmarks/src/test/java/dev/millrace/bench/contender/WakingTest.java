package dev.millrace.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.toolkit.Work;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The peers whose waking is our own code must lose no wake-up, or their forks would hang. */
@Timeout(60)
class WakingTest {
  @ParameterizedTest
  @ValueSource(strings = {"jctools", "jctools-spinning", "disruptor"})
  void tasksThatMeetAtABarrierEachGetAWorker(String id) throws Exception {
    ContenderFixture fixture = new ContenderFixture(id, 64);
    for (int round = 0; round < 2_000; round++) {
      Phaser all = new Phaser(ContenderFixture.WORKERS + 1);
      for (int i = 0; i < ContenderFixture.WORKERS; i++) {
        fixture.pool.execute(all::arriveAndAwaitAdvance);
      }
      assertThat(
              all.awaitAdvanceInterruptibly(
                  all.arrive(), ContenderFixture.PATIENCE_SECONDS, TimeUnit.SECONDS))
          .isEqualTo(1);
      // The next round meets the workers at another point of going idle.
      Work.spin(round % 40 * 1_000L);
    }
    fixture.end();
  }

  @Test
  void theDisruptorFreesItsSlotsDuringALongBacklog() throws Exception {
    ContenderFixture fixture = new ContenderFixture("disruptor", 8_192);
    fixture.holdWorkers();
    fixture.enqueue(6_000);
    CountDownLatch reached = new CountDownLatch(ContenderFixture.WORKERS);
    Semaphore end = new Semaphore(0);
    for (int i = 0; i < ContenderFixture.WORKERS; i++) {
      fixture.pool.execute(
          () -> {
            reached.countDown();
            end.acquireUninterruptibly();
          });
    }
    fixture.release();
    ContenderFixture.await(reached);

    fixture.enqueue(6_000);

    end.release(ContenderFixture.WORKERS);
    fixture.end();
    assertThat(fixture.ran).hasValue(12_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jctools", "jctools-spinning", "disruptor"})
  void aShutdownRunsTheLastTaskAndWakesEveryWorker(String id) throws Exception {
    for (int round = 0; round < 300; round++) {
      ContenderFixture fixture = new ContenderFixture(id, 64);
      fixture.enqueue(round % 5);
      fixture.end();
      assertThat(fixture.ran).hasValue(round % 5);
    }
  }
}
