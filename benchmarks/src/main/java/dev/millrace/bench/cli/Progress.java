package dev.millrace.bench.cli;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Plan;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.RunListener;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Shows how far a run has come: one live line on a terminal, a line for each fork in a log. */
final class Progress implements RunListener, AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  /** The preset's estimate counts as this many forks, so the first few cannot swing the guess. */
  private static final int ESTIMATE_WEIGHT = 10;

  private static final int FAILURE_LINES = 20;

  private final Plan plan;
  private final RunFolder folder;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean live;
  private final int total;
  private final Duration typicalFork;
  private final long startNanos = System.nanoTime();

  Progress(Plan plan, RunFolder folder, PrintWriter out, PrintWriter err, boolean live) {
    this.plan = plan;
    this.folder = folder;
    this.out = out;
    this.err = err;
    this.live = live;
    total = plan.forks().size();
    typicalFork = plan.estimate().dividedBy(total);
  }

  void announce() {
    out.printf(
        Locale.ROOT,
        "Running %s: about %s (cases: %d, rounds: %d, JVMs: %d).%n",
        plan.preset(),
        clock(plan.estimate()),
        plan.lineups().size(),
        plan.rounds(),
        total);
    if (plan.preset().measures()) {
      out.println("Leave the machine alone meanwhile: other work spoils the figures.");
    }
  }

  @Override
  public void starting(Fork fork, int done) {
    Duration left =
        typicalFork
            .multipliedBy(ESTIMATE_WEIGHT)
            .plusNanos(System.nanoTime() - startNanos)
            .dividedBy(ESTIMATE_WEIGHT + done)
            .multipliedBy(total - done);
    String line =
        String.format(
            Locale.ROOT,
            "[%d/%d] %s left, round %d: %s",
            done + 1,
            total,
            clock(left),
            fork.round(),
            fork.label());
    out.print(live ? ERASE_LINE + line : line + System.lineSeparator());
    out.flush();
  }

  @Override
  public void failed(Failure failure, String output) {
    erase();
    err.println(Summary.describe(failure));
    // JMH's headings and iterations would bury the cause.
    output
        .lines()
        .map(line -> line.replaceFirst("^(# Warmup )?Iteration +\\d+: ([\\d.,]+ \\S+$)?", ""))
        .filter(
            line ->
                !line.isBlank()
                    && !line.startsWith("#")
                    && !line.startsWith("WARNING:")
                    && !line.endsWith(" #"))
        .limit(FAILURE_LINES)
        .forEach(line -> err.println("  " + line));
  }

  @Override
  public void aborted() {
    erase();
    err.println("Stopped. The finished forks are in " + folder.path().toAbsolutePath());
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

  private static String clock(Duration time) {
    return String.format(Locale.ROOT, "%dm%02ds", time.toMinutes(), time.toSecondsPart());
  }
}
