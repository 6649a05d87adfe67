package dev.millrace.tune;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.toolkit.Text;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Measures a user's task by calling it again and again, one call at a time. */
final class Calibration {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int MOST_CALLS = 100_000;
  private static final int FEWEST_CALLS = 3;

  /** The calls go on for this share of the time. The rest is for one that is slow to return. */
  private static final double CALLING_SHARE = 0.2;

  private final Callable<?> task;
  private final ThreadFactory threads;
  private final Goal goal;
  private final Queue<Sample> samples = new ConcurrentLinkedQueue<>();

  private record Sample(long nanos, long cpuNanos, @Nullable Throwable failure) {}

  Calibration(Callable<?> task, ThreadFactory threads, Goal goal) {
    this.task = task;
    this.threads = threads;
    this.goal = goal;
  }

  TaskProfile measure(long nanos) throws InterruptedException, Obstacle.FoundException {
    FutureTask<?> calling = new FutureTask<>(() -> call((long) (CALLING_SHARE * nanos)), true);
    Thread thread = threads.newThread(calling);
    thread.start();
    NANOSECONDS.timedJoin(thread, nanos);
    List<Sample> all = List.copyOf(samples);
    calling.cancel(true);
    if (all.isEmpty()) {
      throw neverReturned(nanos);
    }
    // The first calls load classes, open connections and run in the interpreter.
    return profileOf(all.subList(all.size() / 2, all.size()));
  }

  private void call(long nanos) {
    long deadline = System.nanoTime() + nanos;
    for (int calls = 0;
        calls < FEWEST_CALLS || (calls < MOST_CALLS && deadline - System.nanoTime() > 0);
        calls++) {
      samples.add(callOnce());
    }
  }

  private Sample callOnce() {
    Throwable failure = null;
    long cpuAtStart = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    try {
      task.call();
    } catch (Throwable thrown) {
      failure = thrown;
    }
    long nanos = System.nanoTime() - start;
    long cpuNanos = Math.min(nanos, THREADS.getCurrentThreadCpuTime() - cpuAtStart);
    Thread.interrupted(); // As a pool would, between tasks.
    return new Sample(nanos, cpuNanos, failure);
  }

  private Obstacle.FoundException neverReturned(long nanos) {
    if (nanos < goal.p99Nanos()) {
      throw new BadTuningException(
          "--budget is too short: the task did not return in the "
              + Units.time(nanos)
              + " that it leaves for measuring one");
    }
    return new Obstacle.FoundException(
        Obstacle.Reason.TASK_TIME,
        "The task alone takes longer than the goal: it did not return within %s.",
        Units.time(nanos));
  }

  private static TaskProfile profileOf(List<Sample> calls) throws Obstacle.FoundException {
    List<Sample> good = calls.stream().filter(call -> call.failure() == null).toList();
    if (good.isEmpty()) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.TASK_FAILS,
          "The task fails even when it runs alone: %s",
          Text.plain(String.valueOf(calls.get(0).failure())));
    }
    long[] times = good.stream().mapToLong(Sample::nanos).sorted().toArray();
    SummaryStatistics whole = new SummaryStatistics();
    Arrays.stream(times).forEach(time -> whole.addValue((double) time));
    long cpuNanos = good.stream().mapToLong(Sample::cpuNanos).sum() / good.size();
    long blockedNanos = Math.max(0, (long) whole.getMean() - cpuNanos);
    return new TaskProfile(
        cpuNanos,
        blockedNanos,
        whole.getStandardDeviation() / Math.max(1, whole.getMean()),
        // Among few calls the slowest may be a fluke, which must not rule the goal out.
        TrialRecorder.percentile(times, times.length < 200 ? 0.5 : 0.99),
        cpuNanos + blockedNanos);
  }
}
