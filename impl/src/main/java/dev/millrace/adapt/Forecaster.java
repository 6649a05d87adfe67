package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.worker.WorkerSlot;
import dev.millrace.task.Job;
import dev.millrace.time.Pauses;
import dev.millrace.time.RecentRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;

/** Reads the workers' slots and the queue's head, and makes forecasts from them. */
final class Forecaster {
  /** Of more workers than this, a sample says enough. Visiting so many takes some microseconds. */
  private static final int MOST_VISITS = 1_024;

  /** Says what is a long wait, in a pool that has no bound and only shows its prediction. */
  private static final long DEFAULT_BOUND_NANOS = SECONDS.toNanos(1);

  private final Engine engine;
  private final TimeLimits limits;
  private final Pauses pauses;

  /** Nobody waits for this. A thread that does not get it uses the outlook as it is. */
  private final ReentrantLock estimating = new ReentrantLock();

  private final RunEstimator estimator = new RunEstimator();

  /** Written under the lock. */
  private volatile WaitForecast.Outlook outlook = new WaitForecast.Outlook(0, 0, false, 0);

  Forecaster(Engine engine, TimeLimits limits, Pauses pauses) {
    this.engine = engine;
    this.limits = limits;
    this.pauses = pauses;
  }

  WaitForecast ofEveryWorker() {
    List<WorkerSlot> slots = engine.workers().slots();
    int workers = engine.slots();
    WaitForecast forecast = ofBusyWorkersIn(slots);
    forecast.addFreeWorkers(workers - forecast.busyWorkers());
    return forecast;
  }

  /** Returns a forecast whose cost does not grow with the pool. It may miss a free worker. */
  WaitForecast ofEnoughWorkers() {
    List<WorkerSlot> slots = engine.workers().slots();
    if (slots.size() <= MOST_VISITS) {
      return ofEveryWorker();
    }
    int stride = (slots.size() + MOST_VISITS - 1) / MOST_VISITS;
    List<WorkerSlot> sample = new ArrayList<>(MOST_VISITS);
    int workers = 0;
    for (int i = ThreadLocalRandom.current().nextInt(stride); i < slots.size(); i += stride) {
      sample.add(slots.get(i));
      workers += slots.get(i).hasThread() ? 1 : 0;
    }
    WaitForecast forecast = ofBusyWorkersIn(sample);
    forecast.addFreeWorkers(workers - forecast.busyWorkers());
    forecast.multiplyWorkers(stride);
    return forecast;
  }

  private WaitForecast ofBusyWorkersIn(List<WorkerSlot> slots) {
    updateOutlook(slots);
    long now = System.nanoTime();
    pauses.look(now);
    WaitForecast forecast = new WaitForecast(now, outlook);
    for (WorkerSlot slot : slots) {
      if (slot.isRunningTask()) {
        long age = slot.clock().busyFor(now);
        boolean announcesEnd = slot.announcesEnd();
        // It may have ended its task since the first read.
        if (slot.isFinishing() || !slot.isRunningTask()) {
          forecast.promiseOneTask();
        } else if (!announcesEnd) {
          forecast.addSilentWorker();
        }
        forecast.addBusyWorker(pauses.without(age, now));
      }
    }
    return forecast;
  }

  private void updateOutlook(List<WorkerSlot> slots) {
    if (!estimating.tryLock()) {
      return;
    }
    try {
      List<RecentRuns.Run> runs = new ArrayList<>();
      for (WorkerSlot slot : slots) {
        slot.clock().recentRuns().drainTo(runs, slots.size());
      }
      runs.sort(null);
      long now = System.nanoTime();
      pauses.look(now);
      long longestWait = limits.bounds().longestWait();
      long bound = longestWait == TimeBounds.OFF ? DEFAULT_BOUND_NANOS : longestWait;
      for (RecentRuns.Run run : runs) {
        if (!pauses.cutInto(run.nanos(), run.end())) {
          estimator.add(run.nanos(), run.end(), bound);
        }
      }
      outlook = estimator.outlook(pauses.without(oldestWait(now), now), engine.slots(), bound);
    } finally {
      estimating.unlock();
    }
  }

  private long oldestWait(long now) {
    return engine
        .queue()
        .glanceAtHeads()
        .mapToLong(entry -> ((Job) entry).stamp().ageAt(now))
        .reduce(0, Math::max);
  }
}
