package dev.millrace.adapt;

import dev.millrace.engine.Engine;
import dev.millrace.engine.worker.WorkerSlot;
import dev.millrace.time.RecentRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;

/** Reads the workers' slots, to keep the average run time and to make forecasts from it. */
final class Forecaster {
  /** Of more workers than this, a sample says enough. Visiting so many takes some microseconds. */
  private static final int MOST_VISITS = 1_024;

  private final Engine engine;
  private final TimeLimits limits;

  /** Nobody waits for this. A thread that does not get it uses the average as it is. */
  private final ReentrantLock averaging = new ReentrantLock();

  private final RunTimeAverage runTimes = new RunTimeAverage();

  /** Written under the lock. */
  private volatile long averageRun;

  Forecaster(Engine engine, TimeLimits limits) {
    this.engine = engine;
    this.limits = limits;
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
    addRecentRuns(slots);
    WaitForecast forecast = new WaitForecast(System.nanoTime(), averageRun);
    for (WorkerSlot slot : slots) {
      if (slot.isRunningTask()) {
        long age = slot.clock().busyFor(forecast.madeAt);
        boolean announcesEnd = slot.announcesEnd();
        // It may have ended its task since the first read.
        if (slot.isFinishing() || !slot.isRunningTask()) {
          forecast.promiseOneTask();
        } else if (!announcesEnd) {
          forecast.addSilentWorker();
        }
        forecast.addBusyWorker(age);
      }
    }
    return forecast;
  }

  private void addRecentRuns(List<WorkerSlot> slots) {
    if (!averaging.tryLock()) {
      return;
    }
    try {
      List<RecentRuns.Run> runs = new ArrayList<>();

      for (WorkerSlot slot : slots) {
        slot.clock().recentRuns().drainTo(runs, slots.size());
      }
      runs.sort(null);
      long longestWait = limits.bounds().predictedWait();
      for (RecentRuns.Run run : runs) {
        runTimes.add(run.nanos(), run.end(), longestWait);
      }
      averageRun = runTimes.nanos();
    } finally {
      averaging.unlock();
    }
  }
}
