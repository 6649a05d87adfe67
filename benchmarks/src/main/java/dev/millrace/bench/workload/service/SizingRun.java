package dev.millrace.bench.workload.service;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.IntFunction;

/** Takes one contender through a load's kinds of work. */
public final class SizingRun {
  private static final double POINT_SECONDS = 0.25;

  /** A pool that adapts is scored from five seconds after each change, for three. */
  private static final int SETTLING_POINTS = 20;

  private static final int POINTS = 32;
  private static final double PHASE_SECONDS = POINTS * POINT_SECONDS;

  /** A fixed size is scored for this long, once its tasks have spread out. */
  private static final double FIXED_SECONDS = 1.5;

  private static final double FIXED_SETTLING_SECONDS = 0.5;

  /** A trial of the search is this share of that. */
  private static final double TRIAL_SHARE = 0.3;

  private final SizingLoad load;
  private final double timeScale;
  private final IntFunction<ExecutorService> pools;
  private final List<Timeline.Phase> phases = new ArrayList<>();
  private final List<Timeline.Point> points = new ArrayList<>();
  private long tasks;

  /**
   * Prepares one run.
   *
   * @param timeScale the factor on each phase's length, which is 1 for a real measurement
   * @param pools starts the contender, given the most threads that it may have
   */
  public SizingRun(SizingLoad load, double timeScale, IntFunction<ExecutorService> pools) {
    this.load = load;
    this.timeScale = timeScale;
    this.pools = pools;
  }

  /** Measures one pool that lives through every change of the work. */
  public Timeline measureAdaptive() throws InterruptedException {
    Saturation saturation =
        Saturation.start(pools.apply(load.maxThreads()), load, load.kinds().get(0));
    for (WorkKind kind : load.kinds()) {
      saturation.changeTo(kind);
      addPhase(kind, follow(saturation), List.of());
    }
    tasks += saturation.finish();
    return timeline();
  }

  /** Measures a pool that has nothing to learn, and so needs less time. */
  public Timeline measureFixed() throws InterruptedException {
    for (WorkKind kind : load.kinds()) {
      addPhase(kind, readFixed(kind, load.maxThreads(), 1), List.of());
    }
    return timeline();
  }

  /**
   * Finds the best size for each kind. It is measured afresh, since its trial won partly by luck.
   */
  public Timeline measureBestFixed() throws InterruptedException {
    for (WorkKind kind : load.kinds()) {
      FixedSizeSearch search =
          new FixedSizeSearch(size -> readFixed(kind, size, TRIAL_SHARE).perSecond());
      int best = search.search(load.maxThreads());
      addPhase(kind, readFixed(kind, best, 1), search.trials());
    }
    return timeline();
  }

  /** Records the points of one phase, and returns the mean of those that are scored. */
  private Saturation.Reading follow(Saturation saturation) {
    double perSecond = 0;
    double threads = 0;
    for (int i = 0; i < POINTS; i++) {
      Saturation.Reading reading = saturation.read(POINT_SECONDS * timeScale);
      double second = (points.size() + 0.5) * POINT_SECONDS * timeScale;
      points.add(new Timeline.Point(second, reading.perSecond(), reading.threads()));
      if (i >= SETTLING_POINTS) {
        perSecond += reading.perSecond();
        threads += reading.threads();
      }
    }
    int scored = POINTS - SETTLING_POINTS;
    return new Saturation.Reading(perSecond / scored, threads / scored);
  }

  private Saturation.Reading readFixed(WorkKind kind, int maxThreads, double share)
      throws InterruptedException {
    Saturation saturation = Saturation.start(pools.apply(maxThreads), load, kind);
    Time.sleep(FIXED_SETTLING_SECONDS * share * timeScale);
    Saturation.Reading reading = saturation.read(FIXED_SECONDS * share * timeScale);
    tasks += saturation.finish();
    return reading;
  }

  private void addPhase(WorkKind kind, Saturation.Reading reading, List<Timeline.Trial> trials) {
    phases.add(
        new Timeline.Phase(
            kind.name(),
            PHASE_SECONDS * timeScale,
            reading.perSecond(),
            0,
            reading.threads(),
            trials));
  }

  private Timeline timeline() {
    return new Timeline(load.describe(), tasks, phases, points);
  }
}
