package dev.millrace;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Call;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A waiter gives up just as it is woken. It must either use the wake-up or pass it to a patient
 * waiter beside it. Rounds alternate which of the two began waiting first.
 */
@OnEachBoundedQueue
class QueueLostWakeUpTest extends QueueFixture {
  private static final int ROUNDS = 40;
  private static final long TIMEOUT_NANOS = MICROSECONDS.toNanos(500);

  /** How the impatient waiter gives up. */
  enum Exit {
    TIMEOUT,
    INTERRUPT
  }

  /** A wait that says whether it succeeded. */
  private interface TimedWait {
    boolean await(long nanos) throws InterruptedException;
  }

  @ParameterizedTest
  @EnumSource
  void anItemReachesAConsumer(Exit exit) throws Exception {
    BlockingQueue<Integer> queue = queue(1, 0);

    contend(exit, nanos -> queue.poll(nanos, NANOSECONDS) != null, () -> queue.add(0));

    assertHolds(queue, 1, List.of());
  }

  @ParameterizedTest
  @EnumSource
  void aFreePlaceReachesAProducer(Exit exit) throws Exception {
    BlockingQueue<Integer> queue = queue(1, 1);

    contend(exit, nanos -> queue.offer(0, nanos, NANOSECONDS), queue::remove);

    assertHolds(queue, 1, List.of(0));
  }

  /** One queue serves every round, so that a wake-up counted twice spoils a later one. */
  private void contend(Exit exit, TimedWait wait, Runnable supply) throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      Supplier<Call<Boolean>> startPatient =
          () -> testThreads.call(() -> wait.await(Long.MAX_VALUE)).blocked();
      Call<Boolean> early = round % 2 == 0 ? startPatient.get() : null;
      Call<Boolean> impatient = startImpatient(exit, wait);
      Call<Boolean> patient = early != null ? early : startPatient.get();

      if (exit == Exit.TIMEOUT) {
        // Sweeps the wake-up across the moment of the timeout.
        LockSupport.parkNanos(TIMEOUT_NANOS * round * 3 / (2 * ROUNDS));
        supply.run();
      } else if (round % 4 < 2) {
        supply.run();
        impatient.interrupt();
      } else {
        impatient.interrupt();
        supply.run();
      }

      if (impatient.result()) {
        assertThat(patient.isDone()).isFalse();
        supply.run();
      }
      assertThat(patient.result()).isTrue();
    }
  }

  private Call<Boolean> startImpatient(Exit exit, TimedWait wait) {
    if (exit == Exit.TIMEOUT) {
      return testThreads.call(() -> wait.await(TIMEOUT_NANOS));
    }
    return testThreads.call(() -> succeedsBeforeInterrupt(wait)).blocked();
  }

  private static boolean succeedsBeforeInterrupt(TimedWait wait) {
    try {
      return wait.await(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      return false;
    }
  }
}
