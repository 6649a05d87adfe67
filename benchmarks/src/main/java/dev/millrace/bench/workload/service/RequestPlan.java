package dev.millrace.bench.workload.service;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws a load's requests from its seed. Bursts and slow tasks are sized by the deadline, so that
 * in every load they can be served with no wait of half of it.
 */
final class RequestPlan {
  /** A burst is what the threads serve in this share of the deadline. */
  private static final double BURST_SHARE = 0.4;

  /** A burst arrives at this many times the capacity, which lets idle threads wake meanwhile. */
  private static final double BURST_DEMAND = 10;

  /** A slow task of a mix takes this share of the deadline. */
  private static final double SLOW_SHARE = 0.3;

  /** A quick one takes this share of the usual time. */
  private static final double QUICK_SHARE = 0.1;

  private final OverloadLoad load;
  private final SplittableRandom random;
  private final TaskSizes sizes;
  private final List<Request> requests = new ArrayList<>();

  private RequestPlan(OverloadLoad load) {
    this.load = load;
    random = new SplittableRandom(load.seed());
    sizes = new TaskSizes(random.split(), load.spread());
  }

  /** Returns the same requests each time, in order. Those of the warm-up arrive before second 0. */
  static List<Request> of(OverloadLoad load) {
    RequestPlan plan = new RequestPlan(load);
    plan.add(load.phases().get(0), -load.warmUpSeconds(), 0);
    double start = 0;
    for (OverloadLoad.Phase phase : load.phases()) {
      plan.add(phase, start, start + phase.seconds());
      start += phase.seconds();
    }
    return plan.requests.stream().sorted(Comparator.comparingDouble(Request::arrival)).toList();
  }

  private void add(OverloadLoad.Phase phase, double start, double end) {
    switch (phase.shape()) {
      case STEADY, REST -> addPoisson(start, end, phase.demand(), 1);
      case BURSTS -> addBursts(start, end, phase.demand());
      case MIXED -> {
        addPoisson(start, end, phase.demand(), QUICK_SHARE);
        addSlowTasks(start, end);
      }
    }
  }

  private void addPoisson(double start, double end, double demand, double size) {
    double perSecond = load.capacity() * demand;
    for (double second = start + random.nextExponential() / perSecond;
        second < end;
        second += random.nextExponential() / perSecond) {
      requests.add(new Request(second, size * nextTaskSeconds()));
    }
  }

  private void addBursts(double start, double end, double demand) {
    double work = BURST_SHARE * load.deadlineSeconds();
    long tasks = Math.round(work * load.capacity());
    double gap = 1 / (BURST_DEMAND * load.capacity());
    for (double first : periodStarts(start, end, work / demand)) {
      for (int i = 0; i < tasks && first + i * gap < end; i++) {
        requests.add(new Request(first + i * gap, nextTaskSeconds()));
      }
    }
  }

  /** They come together and hold every thread. One at a time, they would make nobody wait. */
  private void addSlowTasks(double start, double end) {
    for (double second : periodStarts(start, end, load.deadlineSeconds())) {
      for (int i = 0; i < load.threads(); i++) {
        requests.add(new Request(second, SLOW_SHARE * load.deadlineSeconds()));
      }
    }
  }

  /** Only whole periods are begun, so that the last one leaves the next phase no backlog. */
  private static List<Double> periodStarts(double start, double end, double period) {
    List<Double> starts = new ArrayList<>(List.of(start));
    for (int i = 1; start + (i + 1) * period <= end + 1e-9; i++) {
      starts.add(start + i * period);
    }
    return starts;
  }

  private double nextTaskSeconds() {
    return sizes.next() * load.taskMillis() / 1e3;
  }
}
