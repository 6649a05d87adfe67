package dev.millrace.bench.run;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Measures a plan into a folder.
 *
 * @param plan what to measure
 * @param folder where to save it, already begun
 * @param timeout how long one fork may take before it counts as hung
 */
public record Run(Plan plan, RunFolder folder, Duration timeout) {

  /**
   * Runs the forks one at a time. A contender that fails a case is recorded, and sits out the later
   * rounds of that case; the others go on.
   *
   * @throws InterruptedException also if the JVM is told to exit
   */
  public void measure(RunListener listener) throws IOException, InterruptedException {
    try (ForkLauncher launcher = new ForkLauncher(plan.preset(), timeout)) {
      Thread onExit = new Thread(() -> abort(launcher, listener));
      Runtime.getRuntime().addShutdownHook(onExit);
      try {
        measureAll(launcher, listener);
      } finally {
        removeHook(onExit);
      }
    }
  }

  private void measureAll(ForkLauncher launcher, RunListener listener)
      throws IOException, InterruptedException {
    List<Fork> forks = plan.forks();
    for (int done = 0; done < forks.size(); done++) {
      Fork fork = forks.get(done);
      if (folder.description().failed(fork.lineup(), fork.contender())) {
        continue;
      }
      listener.starting(fork, done);
      try {
        folder.save(fork, launcher.measure(fork));
      } catch (ForkFailedException e) {
        Failure failure =
            new Failure(
                fork.round(), fork.lineup().id(), fork.contender(), String.valueOf(e.getMessage()));
        folder.save(failure);
        listener.failed(failure, e.output());
      }
    }
  }

  private static void abort(ForkLauncher launcher, RunListener listener) {
    launcher.close();
    listener.aborted();
  }

  private static void removeHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook is already running.
    }
  }
}
