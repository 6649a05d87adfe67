package dev.millrace.tune;

/** Where trials run: on real threads, or in a test's simulation. */
interface TrialRunner {
  Trial run(TrialPlan plan) throws InterruptedException, Obstacle.FoundException;

  /** Reads the clock that trials take their time from. */
  long nanoTime();
}
