package dev.millrace.adapt;

import dev.millrace.observe.Chore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * Runs a pool's sweeps on a helper, since a drop runs users' callbacks. Only one thread at a time
 * may drop jobs, so each start runs them all, and none can keep another out.
 */
final class Sweeps {
  private final Chore chore;

  /** Written only while the pool is built. */
  private final List<Runnable> sweeps = new ArrayList<>();

  Sweeps(Executor helper) {
    this.chore = new Chore(helper);
  }

  void add(Runnable sweep) {
    sweeps.add(sweep);
  }

  /** Only the ticker calls this. */
  void startUnlessBusy() {
    chore.startUnlessBusy(() -> sweeps.forEach(Runnable::run));
  }
}
