package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Collections;
import java.util.PriorityQueue;
import java.util.Random;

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

  int moves;
  String reason = "";

  private final Random random;
  private final SizeController controller = new SizeController(CORES, this::cpuShare);
  private final PriorityQueue<Long> ends = new PriorityQueue<>();

  /** When each connection or core is next free. */
  private final PriorityQueue<Long> freeAt = new PriorityQueue<>();

  private SimulatedWork work;
  private long now;
  private long completed;
  private int hung;
  private double speed = 1;
  private double cpuSum;
  private int cpuTicks;

  /** The means over some time. */
  record Outcome(double throughput, double size) {}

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
    for (int i = 0; i < tasks && ends.poll() != null; i++) {
      hung++;
    }
  }

  Outcome run(double seconds) {
    long ticks = Math.round(seconds * 1e9 / TICK);
    long before = completed;
    double sizes = 0;
    for (long i = 0; i < ticks; i++) {
      tick();
      sizes += size;
    }
    return new Outcome((completed - before) / seconds, sizes / ticks);
  }

  private void tick() {
    long end = now + TICK;
    if (now % NOISE_PERIOD == 0) {
      speed = Math.exp(noise * random.nextGaussian());
    }
    startTasks();
    while (!ends.isEmpty() && ends.peek() <= end) {
      now = ends.remove();
      completed++;
      startTasks();
    }
    now = end;
    cpuSum +=
        work.kind() == SimulatedWork.Kind.COMPUTES
            ? Math.min(1, (double) size / work.limit())
            : 0.02;
    cpuTicks++;
    SizeController.Move move =
        controller.next(
            new SizeSample(now, completed, ends.size() + hung, saturated, size, min, max));
    if (move != null) {
      size = move.size();
      reason = move.reason();
      moves++;
    }
  }

  private void startTasks() {
    while (saturated && ends.size() + hung < size) {
      double millis =
          work.millis() * work.spread().draw(random) * work.slowdown(ends.size() + 1) * speed;
      long end = (work.queues() ? Math.max(now, freeAt.remove()) : now) + (long) (millis * 1e6);
      if (work.queues()) {
        freeAt.add(end);
      }
      ends.add(end);
    }
  }

  private double cpuShare() {
    double share = cpuSum / cpuTicks;
    cpuSum = 0;
    cpuTicks = 0;
    return share;
  }
}
