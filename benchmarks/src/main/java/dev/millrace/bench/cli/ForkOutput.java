package dev.millrace.bench.cli;

import java.io.PrintWriter;

/** Shows why a fork failed. */
final class ForkOutput {
  private static final int OUTPUT_LINES = 20;

  private ForkOutput() {}

  /** Prints what a failed fork said, without JMH's headings and iterations, which would bury it. */
  static void printCause(String output, PrintWriter err) {
    output
        .lines()
        .map(line -> line.replaceFirst("^(# Warmup )?Iteration +\\d+: ([\\d.,]+ \\S+$)?", ""))
        .filter(
            line ->
                !line.isBlank()
                    && !line.startsWith("#")
                    && !line.startsWith("WARNING:")
                    && !line.endsWith(" #"))
        .limit(OUTPUT_LINES)
        .forEach(line -> err.println("  " + line));
  }
}
