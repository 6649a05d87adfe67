package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.stress.Effort;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

/**
 * Plays random rounds for {@code -Dsoak.seconds}, from {@code -Dsoak.seed}. Each round's seed is
 * one more than the last's, so a run can begin at the round that failed. A seed fixes the plan, and
 * not the schedule.
 *
 * <p>A discarded plain task looks like a lost one, so under a discarding policy tasks are futures.
 * Where a cancelled future may have expired or been discarded, the count of expiries is only
 * bounded.
 */
class SoakTest {
  private static final int SCHEDULER_EVERY = 4;

  /** A soak that is told to be shorter, as to repeat one round, need not cover everything. */
  private static final long SHORT_SECONDS = 10;

  /** A busy machine may use up its time before this many rounds, which leave no gap. */
  private static final int ROUNDS_TO_COVER = 200;

  private static final long MEGABYTE = 1 << 20;

  /** Room for classes that load late. A leak of one byte a task passes it within minutes. */
  private static final long HEAP_SLACK = 8 * MEGABYTE;

  @Test
  void everyTaskMeetsOneFateEveryFutureEndsAndEveryPoolTerminates() {
    long seed = Long.getLong("soak.seed", Effort.of(1L, ThreadLocalRandom.current().nextLong()));
    long seconds = Long.getLong("soak.seconds", Effort.of(SHORT_SECONDS, 180L));
    Coverage coverage = new Coverage();
    long heapBefore = liveHeap();
    long deadline = System.nanoTime() + SECONDS.toNanos(seconds);
    boolean mustCover = seconds >= SHORT_SECONDS;
    long rounds = 0;
    do {
      execute(seed + rounds++, coverage);
    } while (deadline - System.nanoTime() > 0
        || (mustCover && rounds < ROUNDS_TO_COVER && !coverage.gaps().isEmpty()));
    long heapAfter = liveHeap();

    System.out.printf(
        "Soak: seed %d, %d s, %d shutdowns, pools' tasks %s, live heap %d to %d MB of %d%n",
        seed,
        seconds,
        rounds,
        coverage,
        heapBefore / MEGABYTE,
        heapAfter / MEGABYTE,
        Runtime.getRuntime().maxMemory() / MEGABYTE);
    assertThat(heapAfter - heapBefore).as("heap growth, seed %d", seed).isLessThan(HEAP_SLACK);
    if (mustCover) {
      assertThat(coverage.gaps()).as("what never happened, seed %d", seed).isEmpty();
    }
  }

  private static void execute(long seed, Coverage coverage) {
    try {
      if (seed % SCHEDULER_EVERY == 0) {
        new TimerRound(seed).execute();
      } else {
        new PoolRound(RoundPlan.of(seed)).execute(coverage);
      }
    } catch (AssertionError failure) {
      throw new AssertionError("-Dsoak.seed=" + seed + ": " + failure.getMessage(), failure);
    }
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
