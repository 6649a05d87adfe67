package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** What timers keep alive. Unlike every other case's, these bytes are retained, not allocated. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class TimerMemory extends SingleShotWorkload {
  private static final int BATCHES = 40;
  private static final int BATCH = 250_000;

  /** Measures the heap that a million pending timers retain, without the array of their handles. */
  @Benchmark
  @Case(
      id = "timers.memory",
      order = 1360,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "The heap that one of 1,000,000 pending timers keeps",
      score = Score.COST,
      millis = 1_200)
  public void pending(PendingTimers pool, Cost cost) throws InterruptedException {
    Object[] handles = new Object[PendingTimers.MILLION];
    Usage atStart = weigh(pool);
    pool.fill(handles, false);
    cost.record(growth(pool, atStart), handles.length);
  }

  /** Measures the heap that is still retained after ten million timers were set and cancelled. */
  @Benchmark
  @Case(
      id = "timers.leak",
      order = 1370,
      family = Family.TIMER,
      iterationsPerTurn = 0,
      about = "The heap's growth after 10,000,000 timers are set and cancelled",
      score = Score.COST,
      millis = 2_400)
  public void cancelled(PendingTimers.Thousand pool, Cost cost) throws InterruptedException {
    Usage atStart = weigh(pool);
    for (int batch = 0; batch < BATCHES; batch++) {
      for (int i = 0; i < BATCH; i++) {
        pool.setAndCancel();
      }
      pool.awaitCompletion();
    }
    cost.record(growth(pool, atStart), 1);
  }

  private static Usage growth(PendingTimers pool, Usage atStart) throws InterruptedException {
    pool.awaitCompletion();
    return RetainedHeap.growthSince(atStart);
  }

  private static Usage weigh(PendingTimers pool) throws InterruptedException {
    pool.awaitCompletion();
    return RetainedHeap.now();
  }
}
