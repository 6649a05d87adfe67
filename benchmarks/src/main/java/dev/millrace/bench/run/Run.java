package dev.millrace.bench.run;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;

/** Measures sets of forks into their folders. */
public final class Run {
  /** What a fork needs beside its heap, with the JVM that runs its JMH. */
  private static final long BYTES_BESIDE_HEAP = 256 * FileUtils.ONE_MB;

  private final List<Side> sides;
  private final RunListener listener;
  private final MachineLoad machineLoad = new MachineLoad();
  private int highestRound;

  // Written by the exit hook, before it closes any launcher.
  private volatile boolean aborted;

  /** Prepares to measure these builds. */
  public Run(List<Side> sides, RunListener listener) {
    this.sides = sides;
    this.listener = listener;
  }

  /**
   * Measures the sets in order. A contender that fails a case is recorded, and sits out the later
   * rounds of that case; the others go on.
   *
   * @param timeout how long one fork may run before it counts as hung
   * @throws InterruptedException also if the JVM is told to exit
   */
  @SuppressWarnings("try") // The hook only needs closing.
  public void measure(Schedule schedule, Duration timeout)
      throws IOException, InterruptedException {
    Preset preset = sides.get(0).folder().description().selection().preset();
    int mostAlive = mostForksAlive(sides.get(0).target().catalogue().heapBytes());
    try (Launchers launchers = new Launchers(timeout);
        ExitHook unused = new ExitHook(() -> abort(launchers))) {
      ForkSet forks = new ForkSet(launchers, preset, new Recorder());
      long start = System.nanoTime();
      for (List<PlannedFork> set = schedule.next(); !set.isEmpty(); set = schedule.next()) {
        int round = set.get(0).fork().round();
        beginRound(round, preset);
        measure(withoutFailed(set), forks, preset, mostAlive);
        long end = System.nanoTime();
        Duration spent = Duration.ofNanos(end - start);
        update(run -> run.withProgress(spent, round));
        start = end;
      }
    }
  }

  private static void measure(List<PlannedFork> set, ForkSet forks, Preset preset, int most)
      throws IOException, InterruptedException {
    if (!preset.measures()
        || set.stream().anyMatch(each -> each.fork().plannedCase().iterationsPerTurn() == 0)) {
      for (PlannedFork planned : set) {
        forks.measureAlone(planned);
      }
      return;
    }

    for (int from = 0; from < set.size(); from += most) {
      forks.measureInTurns(set.subList(from, Math.min(set.size(), from + most)));
    }
  }

  /**
   * Uses at most half of the memory. Forks in different groups are still paired, though less
   * closely in time.
   */
  private static int mostForksAlive(long heapBytes) {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return (int) Math.max(1, memory / 2 / (heapBytes + BYTES_BESIDE_HEAP));
  }

  private static List<PlannedFork> withoutFailed(List<PlannedFork> set) throws IOException {
    List<PlannedFork> able = new ArrayList<>();
    for (PlannedFork planned : set) {
      Fork fork = planned.fork();
      if (!planned.side().folder().description().failed(fork.plannedCase(), fork.contender())) {
        able.add(planned);
      }
    }
    return able;
  }

  /** The round is recorded before its first fork, so that a reader looks for that fork's file. */
  private void beginRound(int round, Preset preset) throws IOException {
    if (round <= highestRound) {
      return;
    }
    highestRound = round;
    update(run -> run.withProgress(Duration.ZERO, round));
    if (preset.measures() && machineLoad.busy()) {
      update(run -> run.withBusyRound(round));
      listener.busy(round);
    }
  }

  private void update(UnaryOperator<RunDescription> change) throws IOException {
    for (Side side : sides) {
      RunDescription before = side.folder().description();
      RunDescription after = change.apply(before);
      if (!after.equals(before)) {
        side.folder().save(after);
      }
    }
  }

  private void abort(Launchers launchers) {
    aborted = true;
    launchers.close();
    listener.aborted();
  }

  private final class Recorder implements ForkSet.Outcomes {
    @Override
    public void starting(PlannedFork planned) {
      listener.starting(planned);
    }

    @Override
    public void finished(PlannedFork planned, Measurement measurement) throws IOException {
      planned.side().folder().save(planned.fork(), measurement);
    }

    @Override
    public void failed(PlannedFork planned, ForkFailedException cause)
        throws IOException, InterruptedException {
      if (aborted) {
        throw new InterruptedException("The signal killed the fork");
      }
      Fork fork = planned.fork();
      Failure failure =
          new Failure(
              fork.round(),
              fork.plannedCase().id(),
              fork.contender(),
              String.valueOf(cause.getMessage()));
      RunFolder folder = planned.side().folder();
      folder.save(folder.description().with(failure));
      listener.failed(failure, cause.output());
    }
  }
}
