package dev.millrace.bench.tune;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** A first-come, first-served queue with so many servers, on a clock of its own. */
final class SimulatedTrialRunner implements TrialRunner {
  final List<TrialPlan> plans = new ArrayList<>();
  private final ToDoubleFunction<RandomGenerator> taskNanos;
  private long now;

  /** How long the sender needs for a task. */
  long sendNanos;

  /** The trials in which every server stands still for 3% of the time. */
  Predicate<TrialPlan> stalls = plan -> false;

  boolean everyTwentiethFails;

  SimulatedTrialRunner(ToDoubleFunction<RandomGenerator> taskNanos) {
    this.taskNanos = taskNanos;
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public Trial run(TrialPlan plan) {
    plans.add(plan);
    TrialRecorder log = new TrialRecorder(plan);
    RandomGenerator random = new SplittableRandom(~plan.seed());
    Queue<Long> freeAt = new PriorityQueue<>(Collections.nCopies(plan.sizing().maxThreads(), 0L));
    Deque<Long> queuedUntil = new ArrayDeque<>();
    long stallStart = plan.arrivalNanos() / 2;
    long stallEnd = stallStart + (stalls.test(plan) ? plan.arrivalNanos() * 3 / 100 : 0);
    long sent = 0;
    long lastEnd = plan.arrivalNanos();
    for (int task = 0; task < log.size(); task++) {
      sent = Math.max(sent + sendNanos, log.arrival(task));
      log.sent(task, sent);
      while (!queuedUntil.isEmpty() && queuedUntil.peek() <= sent) {
        queuedUntil.remove();
      }
      if (queuedUntil.size() >= plan.sizing().queueCapacity()) {
        log.rejected(task);
        continue;
      }
      long start = Math.max(sent, freeAt.remove());
      start = start >= stallStart && start < stallEnd ? stallEnd : start;
      long end = start + (long) taskNanos.applyAsDouble(random);
      queuedUntil.add(start);
      freeAt.add(end);
      lastEnd = Math.max(lastEnd, end);
      if (everyTwentiethFails && task % 20 == 0) {
        log.failed(task, new IllegalStateException("no connection"));
      } else if (end <= plan.nanos()) {
        log.completed(task, start, end);
      }
    }
    now += Math.min(lastEnd, plan.nanos());
    return log.close(0);
  }
}
