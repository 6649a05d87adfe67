package dev.millrace.tune;

import dev.millrace.toolkit.Text;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The schedule of one trial, and what became of each task. Times count from its start. A task's
 * latency counts from its planned arrival, so a stall is charged to every task that it delays.
 */
final class TrialRecorder {
  private static final long UNFINISHED = 0;
  private static final long REJECTED = -1;
  private static final long FAILED = -2;

  /** A sender that ends further behind than this share of the trial has not kept its rate. */
  private static final double ALLOWED_LAG = 0.05;

  private final TrialPlan plan;
  private final long[] arrivals;
  private final int firstCounted;

  /** For each task, its latency, which is above 0, or else one of the three constants above. */
  private final AtomicLongArray fates;

  private final AtomicLongArray runNanos;
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
  private final LongAdder downstreamCalls = new LongAdder();
  private final LongAdder downstreamNanos = new LongAdder();

  // Only the sender uses these.
  private int sent;
  private int sentLate;
  private long lagNanos;

  TrialRecorder(TrialPlan plan) {
    this.plan = plan;
    long[] drawn = plan.traffic().arrivals(plan.arrivalNanos(), new SplittableRandom(plan.seed()));
    firstCounted = (int) Arrays.stream(drawn).filter(time -> time < plan.warmUpNanos()).count();
    // However low the rate, a trial has a task to count.
    arrivals = firstCounted < drawn.length ? drawn : Arrays.copyOf(drawn, drawn.length + 1);
    arrivals[firstCounted] = Math.max(arrivals[firstCounted], plan.warmUpNanos());
    fates = new AtomicLongArray(arrivals.length);
    runNanos = new AtomicLongArray(arrivals.length);
  }

  int size() {
    return arrivals.length;
  }

  long arrival(int task) {
    return arrivals[task];
  }

  void sent(int task, long now) {
    sent++;
    lagNanos = now - arrivals[task];
    if (task >= firstCounted && lagNanos > plan.goalNanos() / 2) {
      sentLate++;
    }
  }

  void rejected(int task) {
    fates.setRelease(task, REJECTED);
  }

  void completed(int task, long start, long end) {
    runNanos.setRelease(task, end - start);
    fates.setRelease(task, Math.max(1, end - arrivals[task]));
  }

  void failed(int task, Throwable failure) {
    firstFailure.compareAndSet(null, failure);
    fates.setRelease(task, FAILED);
  }

  void calledDownstream(long nanos) {
    downstreamNanos.add(nanos);
    downstreamCalls.increment();
  }

  /** Judges the trial as it stands. Tasks that end later do not count. */
  Trial close(double busyCores) {
    long[] counted = counted(fates).sorted().toArray();
    long[] latencies = Arrays.stream(counted).filter(fate -> fate > UNFINISHED).toArray();
    int missed = counted.length - count(latencies, latency -> latency <= plan.goalNanos());
    Throwable failure = firstFailure.get();
    return new Trial(
        plan,
        verdict(counted.length, missed),
        counted.length,
        missed,
        count(counted, fate -> fate == REJECTED),
        count(counted, fate -> fate == FAILED),
        (int) counted(runNanos).filter(nanos -> nanos > plan.goalNanos()).count(),
        latencies.length == 0 ? null : percentile(latencies, 0.5),
        latencies.length == 0 ? null : percentile(latencies, 0.99),
        busyCores,
        meanDownstreamNanos(),
        0,
        failure == null ? null : Text.plain(failure.toString()));
  }

  static long percentile(long[] sorted, double share) {
    return sorted[(int) Math.ceil(share * sorted.length) - 1];
  }

  private Trial.Verdict verdict(int tasks, int missed) {
    if (sent < size() || lagNanos > ALLOWED_LAG * plan.arrivalNanos()) {
      return Trial.Verdict.VOID;
    }
    double allowed = Goal.ALLOWED_MISSES * tasks;
    if (missed > allowed) {
      // The trial is void if it would have met the goal but for the tasks that were sent late.
      return missed - sentLate <= allowed && sentLate > allowed
          ? Trial.Verdict.VOID
          : Trial.Verdict.MISSED;
    }
    return keepsUp() ? Trial.Verdict.MET : Trial.Verdict.FELL_BEHIND;
  }

  /** Threads that start only behind a backlog of late tasks are no help. */
  private boolean keepsUp() {
    double perNano = plan.traffic().rate() / 1e9;
    double meanRun = counted(runNanos).filter(nanos -> nanos > 0).average().orElse(0);
    Integer limit = plan.downstreamLimit();
    return perNano * meanRun < plan.sizing().threadsWithBacklog(perNano * plan.goalNanos())
        && (limit == null || perNano * meanDownstreamNanos() < limit);
  }

  private double meanDownstreamNanos() {
    return (double) downstreamNanos.sum() / Math.max(1, downstreamCalls.sum());
  }

  private LongStream counted(AtomicLongArray values) {
    return IntStream.range(firstCounted, size()).mapToLong(values::getAcquire);
  }

  private static int count(long[] values, LongPredicate which) {
    return (int) Arrays.stream(values).filter(which).count();
  }
}
