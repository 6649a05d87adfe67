package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.engine.worker.TaskClock;
import dev.millrace.engine.worker.TaskListener;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Latencies;
import dev.millrace.task.Job;
import java.util.concurrent.Delayed;

/** Times each task's wait and run, and counts those that take too long. */
final class TaskTiming {
  final EventCounter longWaits = new EventCounter();
  final EventCounter longRuns = new EventCounter();

  private final Histogram waits = new Histogram(System.nanoTime());
  private final Histogram runs = new Histogram(System.nanoTime());
  private final long longestWait;
  private final long longestRun;

  TaskTiming(Monitoring monitoring) {
    longestWait = monitoring.nanosFor(Alarm.Kind.LONG_WAIT);
    longestRun = monitoring.nanosFor(Alarm.Kind.LONG_RUN);
  }

  /** Returns how long a queue's entry has waited: since it was submitted, or since it fell due. */
  static long waitOf(Runnable entry, long now) {
    if (entry instanceof Job job) {
      return now - job.submittedAt();
    }
    try {
      return entry instanceof Delayed timer ? -timer.getDelay(NANOSECONDS) : 0;
    } catch (Throwable faultyDecoration) {
      return 0; // It must still run.
    }
  }

  /** See {@link TaskListener#run}. */
  long run(Runnable entry, long lastEnd, TaskClock clock) {
    // A task that came after the last one had ended cannot have started then.
    boolean follows = lastEnd != TaskListener.NO_TIME && waitOf(entry, lastEnd) >= 0;
    long start = follows ? lastEnd : System.nanoTime();
    long waited = waitOf(entry, start);
    record(waits, waited, start, longestWait, longWaits);
    long end;
    if (waited > longestWait) {
      start = System.nanoTime(); // Taking the statistics for an alarm is no part of the run.
    }
    clock.start(start, Math.max(0, waited));
    try {
      entry.run();
    } finally {
      end = System.nanoTime();
      clock.stop(end);
      record(runs, end - start, end, longestRun, longRuns);
    }
    return end;
  }

  Latencies waits() {
    return waits.read(System.nanoTime());
  }

  Latencies runs() {
    return runs.read(System.nanoTime());
  }

  private static void record(
      Histogram times, long nanos, long now, long longest, EventCounter tooLong) {
    times.record(nanos, now);
    if (nanos > longest) {
      tooLong.increment();
    }
  }
}
