package dev.millrace.bench.cli;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.PlannedFork;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.RunListener;
import dev.millrace.bench.run.Sampling;
import dev.millrace.bench.sampling.PrecisionReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Shows how far a run has come: one live line on a terminal, a line for each fork in a log. */
final class Progress implements RunListener, AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  /**
   * The first estimate weighs as much as this long a measurement, so that a few forks cannot swing
   * it.
   */
  private static final double ESTIMATE_WEIGHT_MILLIS = 30_000;

  /** A live line that wrapped could not be erased. */
  private static final int LIVE_COLUMNS = 79;

  private final List<PlannedFork> required;
  private final RunFolder folder;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean live;
  private final long startNanos = System.nanoTime();

  /** What was left of the budget at the start; empty for a run of fixed rounds. */
  private Optional<Duration> budget = Optional.empty();

  private int started;

  Progress(
      List<PlannedFork> required,
      RunFolder folder,
      PrintWriter out,
      PrintWriter err,
      boolean live) {
    this.required = required;
    this.folder = folder;
    this.out = out;
    this.err = err;
    this.live = live;
  }

  void announce() throws IOException {
    RunDescription run = folder.description();
    Sampling sampling = run.sampling();
    budget = Optional.ofNullable(sampling).map(Sampling::left);
    out.printf(
        Locale.ROOT,
        "Running %s: about %s (cases: %d, rounds: %d%s, forks to go: %d%s).%n",
        run.selection().preset(),
        clock(millisLeft(0, 0)),
        run.cases().size(),
        run.rounds(),
        sampling == null
            ? ""
            : " and more until " + PrecisionReport.percent(sampling.precision()) + " precision",
        required.size(),
        sampling == null ? "" : " or more");

    if (run.selection().preset().measures()) {
      out.println("Leave the machine alone meanwhile: other work spoils the figures.");
    }
  }

  @Override
  public void starting(PlannedFork planned) {
    // A contender that has failed is skipped, so the count must follow the list.
    int place = required.indexOf(planned);
    int done = place < 0 ? Math.max(started, required.size()) : place;
    started = done + 1;
    String line =
        String.format(
            Locale.ROOT,
            "[%d%s] %s left, round %d: %s",
            started,
            place < 0 ? "" : "/" + required.size(),
            clock(
                millisLeft(
                    Math.min(done, required.size()), (System.nanoTime() - startNanos) / 1e6)),
            planned.fork().round(),
            planned.label());

    out.print(
        live
            ? ERASE_LINE + line.substring(0, Math.min(line.length(), LIVE_COLUMNS))
            : line + System.lineSeparator());
    out.flush();
  }

  @Override
  public void busy(int round) {
    erase();
    err.println("Warning: other programs are using the machine, as round " + round + " starts.");
  }

  @Override
  public void failed(Failure failure, String output) {
    erase();
    err.println("FAILED: " + failure.describe());
    ForkOutput.printCause(output, err);
  }

  @Override
  public void aborted() {
    erase();
    err.println(
        "Stopped. The finished forks are kept; to go on, use run --resume "
            + folder.path().toAbsolutePath());
  }

  @Override
  public void close() {
    erase();
  }

  private double millisLeft(int done, double elapsed) {
    double pace =
        (ESTIMATE_WEIGHT_MILLIS + elapsed)
            / (ESTIMATE_WEIGHT_MILLIS + millis(required.subList(0, done)));
    return Math.max(
        pace * millis(required.subList(done, required.size())),
        budget.map(left -> (double) left.toMillis() - elapsed).orElse(0.0));
  }

  private void erase() {
    if (live) {
      out.print(ERASE_LINE);
      out.flush();
    }
  }

  private static double millis(List<PlannedFork> forks) {
    return forks.stream().mapToDouble(fork -> (double) fork.estimate().toMillis()).sum();
  }

  private static String clock(double millis) {
    Duration time = Duration.ofMillis((long) millis);
    return String.format(Locale.ROOT, "%dm%02ds", time.toMinutes(), time.toSecondsPart());
  }
}
