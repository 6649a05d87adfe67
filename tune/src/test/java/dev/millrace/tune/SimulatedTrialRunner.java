package dev.millrace.tune;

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

/**
 * A first-come, first-served queue with so many servers, on a clock of its own. It predicts each
 * wait exactly, and a task spends all its time downstream.
 */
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
    Sizing sizing = plan.sizing();
    Queue<Long> freeAt = new PriorityQueue<>(Collections.nCopies(sizing.threadsWithBacklog(0), 0L));
    Integer limit = plan.downstreamLimit();
    Queue<Long> downstreamFreeAt =
        new PriorityQueue<>(Collections.nCopies(limit == null ? sizing.maxThreads() : limit, 0L));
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
      boolean full = freeAt.element() > sent && queuedUntil.size() >= sizing.queueCapacity();
      if (full && freeAt.size() < sizing.maxThreads()) {
        freeAt.add(sent);
      } else if (full
          || (sizing.waitBound() != null && freeAt.element() - sent > sizing.waitBound().nanos())) {
        log.rejected(task);
        continue;
      }
      long start = Math.max(sent, freeAt.remove());
      start = start >= stallStart && start < stallEnd ? stallEnd : start;
      long nanos = (long) taskNanos.applyAsDouble(random);
      long end = Math.max(start, downstreamFreeAt.remove()) + nanos;
      downstreamFreeAt.add(end);
      if (limit != null) {
        log.calledDownstream(nanos);
      }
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
