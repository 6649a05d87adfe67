package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.time.Pauses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.Stream;

/** A pool that always has tasks, on a simulated clock, with a real {@link SizeController}. */
final class SimulatedPool {
  static final int CORES = 4;
  private static final long TICK = AutoSizer.BUSY_TICK_NANOS;
  private static final long NOISE_PERIOD = MILLISECONDS.toNanos(150);

  int size = 2;
  int min = 1;
  int max;
  boolean saturated = true;

  /** The machine's speed wanders by about this share. */
  double noise;

  /** A task that would take longer fails at this time. */
  double timeoutMillis = Double.POSITIVE_INFINITY;

  /** The share of the tasks that fail, whatever their time. */
  double failureShare;

  int moves;
  String reason = "";

  private final Random random;
  private final Pauses pauses = new Pauses();
  private final SizeController controller = new SizeController(CORES, this::cpuShare, pauses);
  private final RunTimeAverage averageRun = new RunTimeAverage();
  private final PriorityQueue<Run> running =
      new PriorityQueue<>(Comparator.comparingLong(Run::end));
  private final List<Run> hung = new ArrayList<>();

  /** When each connection or core is next free. */
  private final PriorityQueue<Long> freeAt = new PriorityQueue<>();

  private SimulatedWork work;
  private long now;
  private long completed;
  private long failed;
  private long lastStart;
  private double speed = 1;
  private double cpuSum;
  private int cpuTicks;

  /**
   * What happened in some time.
   *
   * @param throughput the tasks that succeeded, each second
   * @param size its mean
   * @param longestOutage the most seconds in which no task started
   */
  record Outcome(double throughput, double size, int largestSize, double longestOutage) {}

  private record Run(long start, long end, boolean fails) {}

  SimulatedPool(long seed, int max) {
    this.random = new Random(seed);
    this.max = max;
  }

  void meet(SimulatedWork next) {
    work = next;
    freeAt.clear();
    freeAt.addAll(Collections.nCopies(next.limit(), now));
  }

  /** Makes so many of the running tasks never end. */
  void hang(int tasks) {
    for (int i = 0; i < tasks && !running.isEmpty(); i++) {
      hung.add(running.remove());
    }
  }

  /** Stops every thread. */
  void pause(double seconds) {
    long nanos = Math.round(seconds * 1e9 / TICK) * TICK;
    now += nanos;
    lastStart += nanos;
    cpuTicks += (int) (nanos / TICK);
    List<Run> stopped = List.copyOf(running);
    running.clear();
    stopped.forEach(run -> running.add(new Run(run.start, run.end + nanos, run.fails)));
    List<Long> held = List.copyOf(freeAt);
    freeAt.clear();
    held.forEach(time -> freeAt.add(time + nanos));
    pauses.look(now);
  }

  Outcome run(double seconds) {
    long ticks = Math.round(seconds * 1e9 / TICK);
    long before = completed - failed;
    int largest = 0;
    long outage = 0;
    double sizes = 0;
    for (long i = 0; i < ticks; i++) {
      tick();
      sizes += size;
      largest = Math.max(largest, size);
      outage = Math.max(outage, now - lastStart);
    }
    return new Outcome(
        (completed - failed - before) / seconds, sizes / ticks, largest, outage / 1e9);
  }

  private void tick() {
    long end = now + TICK;
    if (now % NOISE_PERIOD == 0) {
      speed = Math.exp(noise * random.nextGaussian());
    }
    startTasks();
    while (!running.isEmpty() && running.peek().end <= end) {
      Run run = running.remove();
      now = run.end;
      completed++;
      failed += run.fails ? 1 : 0;
      if (!pauses.cutInto(now - run.start, now)) {
        averageRun.add(now - run.start, now, 1_000_000_000);
      }
      startTasks();
    }
    now = end;
    cpuSum +=
        work.kind() == SimulatedWork.Kind.COMPUTES
            ? Math.min(1, (double) running.size() / work.limit())
            : 0.02;
    cpuTicks++;
    SizeController.Move move =
        controller.next(
            new SizeSample(
                now, completed, failed, threads(), seemHung(), saturated, size, min, max));
    pauses.expectAfter(TICK, now);
    if (move != null) {
      size = move.size();
      reason = move.reason();
      moves++;
    }
  }

  private int threads() {
    return running.size() + hung.size();
  }

  private int seemHung() {
    long from = StallTimer.hungFrom(averageRun.nanos());
    return (int)
        Stream.concat(running.stream(), hung.stream())
            .filter(run -> pauses.without(now - run.start, now) > from)
            .count();
  }

  private void startTasks() {
    while (saturated && threads() < size) {
      double millis =
          work.millis() * work.spread().draw(random) * work.slowdown(running.size() + 1) * speed;
      long end = (work.queues() ? Math.max(now, freeAt.remove()) : now) + (long) (millis * 1e6);
      if (work.queues()) {
        freeAt.add(end);
      }
      boolean timesOut = end - now > timeoutMillis * 1e6;
      boolean fails = timesOut || (failureShare > 0 && random.nextDouble() < failureShare);
      running.add(new Run(now, timesOut ? now + (long) (timeoutMillis * 1e6) : end, fails));
      lastStart = now;
    }
  }

  private double cpuShare() {
    double share = cpuSum / cpuTicks;
    cpuSum = 0;
    cpuTicks = 0;
    return share;
  }
}
