package dev.millrace.bench.run;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Measures forks into their folders, one at a time. */
public final class Run {
  private final List<Side> sides;
  private final RunListener listener;
  private final Bystanders bystanders = new Bystanders();

  // The exit hook reads it too.
  private final Map<Side, ForkLauncher> launchers = new ConcurrentHashMap<>();

  // Written by the exit hook, before it turns to any launcher.
  private volatile boolean aborted;

  /** Prepares to measure these builds. */
  public Run(List<Side> sides, RunListener listener) {
    this.sides = sides;
    this.listener = listener;
  }

  /**
   * Takes the turns in order. A contender that fails a case is recorded, and sits out the later
   * rounds of that case; the others go on.
   *
   * @param timeout how long one fork may take before it counts as hung
   * @throws InterruptedException also if the JVM is told to exit
   */
  @SuppressWarnings("try") // The hook only needs closing.
  public void measure(List<Turn> turns, Duration timeout) throws IOException, InterruptedException {
    try (ExitHook unused = new ExitHook(this::abort)) {
      for (Side side : sides) {
        launchers.put(side, new ForkLauncher(side.target(), timeout));
      }
      for (int done = 0; done < turns.size(); done++) {
        int round = turns.get(done).fork().round();
        if (done == 0 || round != turns.get(done - 1).fork().round()) {
          checkQuiet(round);
        }
        take(turns.get(done), done);
      }
    } finally {
      launchers.values().forEach(ForkLauncher::close);
    }
  }

  private void checkQuiet(int round) throws IOException {
    if (sides.get(0).folder().description().selection().preset().measures() && bystanders.busy()) {
      for (Side side : sides) {
        side.folder().save(side.folder().description().withBusyRound(round));
      }
      listener.busy(round);
    }
  }

  private void take(Turn turn, int done) throws IOException, InterruptedException {
    Fork fork = turn.fork();
    RunFolder folder = turn.side().folder();
    RunDescription run = folder.description();
    if (run.failed(fork.lineup(), fork.contender())) {
      return;
    }
    listener.starting(turn, done);
    ForkLauncher launcher = Objects.requireNonNull(launchers.get(turn.side()));
    try {
      folder.save(fork, launcher.measure(fork, run.selection().preset().jmhOptions()));
    } catch (ForkFailedException e) {
      if (aborted) {
        throw new InterruptedException("The signal killed the fork");
      }
      Failure failure =
          new Failure(
              fork.round(), fork.lineup().id(), fork.contender(), String.valueOf(e.getMessage()));
      folder.save(run.with(failure));
      listener.failed(failure, e.output());
    }
  }

  private void abort() {
    aborted = true;
    launchers.values().forEach(ForkLauncher::close);
    listener.aborted();
  }
}
