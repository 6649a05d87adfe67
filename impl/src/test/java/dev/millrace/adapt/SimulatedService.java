package dev.millrace.adapt;

import dev.millrace.time.Pauses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;

/**
 * A fixed pool on a simulated clock, behind the real {@link WaitBounds}. Times are in milliseconds.
 * Each step goes on from where the last one ended, and returns the calls that arrived in it.
 */
final class SimulatedService {
  private static final double MILLI = 1e6;

  final Random random;

  /** The factor on the time of each task that starts. */
  double slowdown = 1;

  private final int threads;
  private final Pauses pauses = new Pauses();
  private final RunEstimator estimator = new RunEstimator();
  private final WaitBounds bounds;
  private final PriorityQueue<Call> queue =
      new PriorityQueue<>(
          Comparator.<Call>comparingInt(call -> -call.priority)
              .thenComparingLong(call -> call.number));
  private final PriorityQueue<Call> running =
      new PriorityQueue<>(Comparator.comparingLong(call -> call.end));
  private long now;
  private long tickAt;
  private long calls;

  /** One request, and what became of it. */
  static final class Call {
    long number;
    int priority;
    long arrival;
    long size;
    long start;
    long end;
    boolean refused;

    double waited() {
      return (start - arrival) / MILLI;
    }
  }

  /** The calls of one step. Read it only after the queue has drained. */
  record Calls(List<Call> all) {
    Calls where(Predicate<Call> test) {
      return new Calls(all.stream().filter(test).toList());
    }

    double refusedShare() {
      return (double) refused() / all.size();
    }

    int refused() {
      return where(call -> call.refused).all.size();
    }

    int answeredWithin(double millis) {
      return where(call -> !call.refused && call.end - call.arrival <= millis * MILLI).all.size();
    }

    double waitAt(double quantile) {
      double[] waits =
          where(call -> !call.refused).all.stream().mapToDouble(Call::waited).sorted().toArray();
      return waits[(int) (quantile * (waits.length - 1))];
    }
  }

  private SimulatedService(long seed, int threads, double boundMillis, boolean sheds) {
    long bound = nanos(boundMillis);
    this.random = new Random(seed);
    this.threads = threads;
    this.bounds = new WaitBounds(bound, sheds ? new Shedder(bound, 0, pauses) : null);
  }

  static SimulatedService shedding(long seed, int threads, double boundMillis) {
    return new SimulatedService(seed, threads, boundMillis, true);
  }

  static SimulatedService predicting(long seed, int threads, double boundMillis) {
    return new SimulatedService(seed, threads, boundMillis, false);
  }

  boolean isOverloaded() {
    return bounds.shedder().isOverloaded();
  }

  /** Returns log-normal times with this mean. */
  DoubleSupplier tasks(double mean, double spread) {
    return () -> mean * Math.exp(spread * random.nextGaussian() - spread * spread / 2);
  }

  /** Sends a Poisson process, in which each call has one of these priorities. */
  Calls steady(double millis, double perMilli, DoubleSupplier tasks, int... priorities) {
    List<Call> sent = new ArrayList<>();
    long end = now + nanos(millis);
    for (long at = now + gap(perMilli); at < end; at += gap(perMilli)) {
      runUntil(at);
      int priority = priorities.length == 0 ? 0 : priorities[random.nextInt(priorities.length)];
      sent.add(submit(tasks.getAsDouble(), priority));
    }
    runUntil(end);
    return new Calls(sent);
  }

  /** Sends so many calls at one moment. */
  Calls burst(int count, DoubleSupplier tasks) {
    List<Call> sent = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      sent.add(submit(tasks.getAsDouble(), 0));
    }
    return new Calls(sent);
  }

  void idle(double millis) {
    runUntil(now + nanos(millis));
  }

  void drain() {
    while (!running.isEmpty()) {
      runUntil(running.peek().end);
    }
  }

  /** Stops every thread. A submitter is the first to run afterwards. */
  void pause(double millis) {
    now += nanos(millis);
    tickAt = now + 1;
    running.forEach(call -> call.end += nanos(millis));
  }

  private void runUntil(long time) {
    while (true) {
      long nextEnd = running.isEmpty() ? Long.MAX_VALUE : running.peek().end;
      now = Math.min(time, Math.min(nextEnd, tickAt));
      pauses.look(now);
      if (now == tickAt) {
        tickAt += Steering.pauseCheckFor(bounds.longestWait());
        pauses.expectAfter(tickAt - now, now);
      } else if (now == nextEnd) {
        Call ended = running.remove();
        if (!pauses.cutInto(now - ended.start, now)) {
          estimator.add(now - ended.start, now, bounds.longestWait());
        }
        startTasks();
      } else {
        return;
      }
    }
  }

  private Call submit(double millis, int priority) {
    Call call = new Call();
    call.number = calls++;
    call.priority = priority;
    call.arrival = now;
    call.size = nanos(millis);
    long ahead = queue.stream().filter(other -> other.priority >= priority).count();
    call.refused = ahead >= bounds.placesOf(priority, bounds.placesFor(forecast(), queue.size()));
    if (!call.refused) {
      queue.add(call);
      startTasks();
    } else if (bounds.shedder() != null) {
      bounds.shedder().refused(now, priority);
    }
    return call;
  }

  private WaitForecast forecast() {
    long oldest = now - queue.stream().mapToLong(call -> call.arrival).min().orElse(now);
    WaitForecast forecast =
        new WaitForecast(
            now,
            estimator.outlook(pauses.withoutUntil(oldest, now), threads, bounds.longestWait()));
    running.forEach(call -> forecast.addBusyWorker(pauses.without(now - call.start, now)));
    forecast.addFreeWorkers(threads - running.size());
    return forecast;
  }

  private void startTasks() {
    while (running.size() < threads && !queue.isEmpty()) {
      Call call = queue.remove();
      call.start = now;
      call.end = now + (long) (call.size * slowdown);
      running.add(call);
    }
  }

  private long gap(double perMilli) {
    return nanos(random.nextExponential() / perMilli);
  }

  private static long nanos(double millis) {
    return (long) (millis * MILLI);
  }
}
