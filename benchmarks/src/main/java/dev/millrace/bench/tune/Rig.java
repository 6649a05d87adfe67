package dev.millrace.bench.tune;

/** Where trials run: on real threads, or in a test's simulation. */
interface Rig {
  Trial run(Plan plan) throws InterruptedException, Obstacle.Met;

  /** Reads the clock that trials take their time from. */
  long nanoTime();
}
