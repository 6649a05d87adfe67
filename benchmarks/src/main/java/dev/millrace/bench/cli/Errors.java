package dev.millrace.bench.cli;

import dev.millrace.bench.result.Text;
import dev.millrace.bench.run.BadFileException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** Turns what a user can put right into one line and an exit code. */
final class Errors {
  private static final int OUTPUT_LINES = 20;

  private Errors() {}

  static int badInput(ParameterException e, String[] args) {
    e.getCommandLine().getErr().println(Text.plain(e.getMessage() + " (see --help)"));
    return ExitCode.USAGE;
  }

  static int failed(Exception e, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (e instanceof BadFileException badFile) {
      command.getErr().println(Text.plain(explain(badFile)));
      return ExitCode.USAGE;
    }
    if (e instanceof IOException io) {
      command.getErr().println(Text.plain("Stopped: " + explain(io)));
    } else if (!(e instanceof InterruptedException)) {
      throw e;
    }
    return ExitCode.SOFTWARE;
  }

  /** Adds the cause, where the JDK's message is only a path. */
  static String explain(IOException e) {
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + ": not a folder";
    }
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + ": no such file or folder";
    }
    return String.valueOf(e.getMessage());
  }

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
