package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.stress.Effort;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

/**
 * Plays random rounds for {@code -Dsoak.seconds}, from {@code -Dsoak.seed}. Each round's seed is
 * one more than the last's, so a run can begin at the round that failed.
 */
class SoakTest {
  private static final int SCHEDULER_EVERY = 4;
  private static final long MEGABYTE = 1 << 20;

  /** Room for classes that load late. A leak of one byte a task passes it within minutes. */
  private static final long HEAP_SLACK = 8 * MEGABYTE;

  @Test
  void everyTaskMeetsOneFateAndEveryPoolTerminates() {
    long seed = Long.getLong("soak.seed", Effort.of(1L, ThreadLocalRandom.current().nextLong()));
    long seconds = Long.getLong("soak.seconds", Effort.of(10L, 180L));
    Map<Ledger.Fate, Long> totals = new EnumMap<>(Ledger.Fate.class);
    long heapBefore = liveHeap();
    long deadline = System.nanoTime() + SECONDS.toNanos(seconds);
    long rounds = 0;
    do {
      Ledger ledger = execute(seed + rounds++);
      for (Ledger.Fate fate : Ledger.Fate.values()) {
        totals.merge(fate, ledger.count(fate), Long::sum);
      }
    } while (deadline - System.nanoTime() > 0);
    long heapAfter = liveHeap();

    System.out.printf(
        "Soak: seed %d, %d s, %d shutdowns, tasks %s, live heap %d to %d MB of %d%n",
        seed,
        seconds,
        rounds,
        totals,
        heapBefore / MEGABYTE,
        heapAfter / MEGABYTE,
        Runtime.getRuntime().maxMemory() / MEGABYTE);
    assertThat(heapAfter - heapBefore).as("heap growth, seed %d", seed).isLessThan(HEAP_SLACK);
  }

  private static Ledger execute(long seed) {
    try {
      return seed % SCHEDULER_EVERY == 0
          ? new TimerRound(seed).execute()
          : new PoolRound(RoundPlan.of(seed)).execute();
    } catch (AssertionError failure) {
      throw new AssertionError("-Dsoak.seed=" + seed + ": " + failure.getMessage(), failure);
    }
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
