package dev.millrace.bench.cli;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.RunListener;
import dev.millrace.bench.run.Turn;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Shows how far a run has come: one live line on a terminal, a line for each fork in a log. */
final class Progress implements RunListener, AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  /** The estimate counts as this much evidence, so the first few forks cannot swing the guess. */
  private static final double ESTIMATE_WEIGHT_MILLIS = 30_000;

  /** A live line that wrapped could not be erased. */
  private static final int LIVE_COLUMNS = 79;

  private final List<Turn> turns;
  private final RunFolder folder;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean live;
  private final long startNanos = System.nanoTime();

  Progress(List<Turn> turns, RunFolder folder, PrintWriter out, PrintWriter err, boolean live) {
    this.turns = turns;
    this.folder = folder;
    this.out = out;
    this.err = err;
    this.live = live;
  }

  void announce() throws IOException {
    RunDescription run = folder.description();
    out.printf(
        Locale.ROOT,
        "Running %s: about %s (cases: %d, rounds: %d, forks to go: %d).%n",
        run.selection().preset(),
        clock(millis(turns)),
        run.cases().size(),
        run.rounds(),
        turns.size());
    if (run.selection().preset().measures()) {
      out.println("Leave the machine alone meanwhile: other work spoils the figures.");
    }
  }

  @Override
  public void starting(Turn turn, int done) {
    double pace =
        (ESTIMATE_WEIGHT_MILLIS + (System.nanoTime() - startNanos) / 1e6)
            / (ESTIMATE_WEIGHT_MILLIS + millis(turns.subList(0, done)));
    String line =
        String.format(
            Locale.ROOT,
            "[%d/%d] %s left, round %d: %s",
            done + 1,
            turns.size(),
            clock(pace * millis(turns.subList(done, turns.size()))),
            turn.fork().round(),
            turn.label());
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
    Errors.printCause(output, err);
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

  private void erase() {
    if (live) {
      out.print(ERASE_LINE);
      out.flush();
    }
  }

  private static double millis(List<Turn> turns) {
    return turns.stream().mapToDouble(turn -> (double) turn.estimate().toMillis()).sum();
  }

  private static String clock(double millis) {
    Duration time = Duration.ofMillis((long) millis);
    return String.format(Locale.ROOT, "%dm%02ds", time.toMinutes(), time.toSecondsPart());
  }
}
