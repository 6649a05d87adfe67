package dev.millrace.observe;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** A step that the {@link Ticker} gives to a helper again and again, but never twice at once. */
public final class Chore {
  private final Executor helper;

  /** Its one permit is taken while the step runs. */
  private final Semaphore idle = new Semaphore(1);

  public Chore(Executor helper) {
    this.helper = helper;
  }

  /** Whether the last step is still running. */
  public boolean isBusy() {
    return idle.availablePermits() == 0;
  }

  /** Starts a step, unless the last is still running. Only the ticker calls this. */
  public void startUnlessBusy(Runnable step) {
    Runnable releasing =
        () -> {
          try {
            step.run();
          } finally {
            idle.release();
          }
        };
    if (idle.tryAcquire()) {
      helper.execute(releasing);
    }
  }

  /** Runs a last step on the calling thread, after the one before it. */
  void runLast(Runnable step) {
    idle.acquireUninterruptibly();
    step.run();
  }
}
