package dev.millrace.bench.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Measures forks together, so that the machine's drift falls on all alike. Each warms up alone.
 * Then they take turns, in random order, while the others are parked.
 */
final class ForkSet {
  /** Receives the outcome of each fork. */
  interface Outcomes {
    void starting(PlannedFork planned);

    void finished(PlannedFork planned, Measurement measurement) throws IOException;

    void failed(PlannedFork planned, ForkFailedException failure)
        throws IOException, InterruptedException;
  }

  private interface Step {
    /** Returns whether the fork wants another turn. */
    boolean take(TurnServer server) throws IOException, InterruptedException, ForkFailedException;
  }

  private final Launchers launchers;
  private final Preset preset;
  private final Outcomes outcomes;

  /** The forks that have been started, and have not failed. */
  private final Map<PlannedFork, TurnServer> alive = new LinkedHashMap<>();

  ForkSet(Launchers launchers, Preset preset, Outcomes outcomes) {
    this.launchers = launchers;
    this.preset = preset;
    this.outcomes = outcomes;
  }

  void measureInTurns(List<PlannedFork> forks) throws IOException, InterruptedException {
    try {
      List<PlannedFork> waiting = new ArrayList<>();
      for (PlannedFork planned : forks) {
        if (start(planned, forks)) {
          waiting.add(planned);
        }
      }
      while (!waiting.isEmpty()) {
        // A turn can affect the next one, and in a fixed rotation each fork would always follow the
        // same fork.
        Collections.shuffle(waiting);
        waiting = giveEachATurn(waiting);
      }
      alive.values().forEach(TurnServer::release);
      for (PlannedFork planned : List.copyOf(alive.keySet())) {
        attempt(
            planned,
            server -> {
              outcomes.finished(planned, server.result());
              return false;
            });
      }
    } finally {
      IOUtils.close(alive.values().toArray(new TurnServer[0]));
      alive.clear();
    }
  }

  void measureAlone(PlannedFork planned) throws IOException, InterruptedException {
    outcomes.starting(planned);
    Fork fork = planned.fork();
    try {
      outcomes.finished(
          planned, launchers.get(planned.side(), 0).measure(fork, preset.jmhOptions(fork)));
    } catch (ForkFailedException failure) {
      outcomes.failed(planned, failure);
    }
  }

  private boolean start(PlannedFork planned, List<PlannedFork> forks)
      throws IOException, InterruptedException {
    outcomes.starting(planned);
    int number =
        forks.stream().filter(each -> each.side().equals(planned.side())).toList().indexOf(planned);
    alive.put(planned, new TurnServer(launchers.get(planned.side(), number)));
    return attempt(
        planned, server -> server.start(planned.fork(), preset.jmhOptions(planned.fork())));
  }

  private List<PlannedFork> giveEachATurn(List<PlannedFork> waiting)
      throws IOException, InterruptedException {
    List<PlannedFork> stillWaiting = new ArrayList<>();
    for (PlannedFork planned : waiting) {
      if (attempt(planned, TurnServer::giveTurn)) {
        stillWaiting.add(planned);
      }
    }
    return stillWaiting;
  }

  private boolean attempt(PlannedFork planned, Step step) throws IOException, InterruptedException {
    TurnServer server = requireNonNull(alive.get(planned));
    try {
      return step.take(server);
    } catch (ForkFailedException failure) {
      alive.remove(planned);
      server.close();
      outcomes.failed(planned, failure);
      return false;
    }
  }
}
