package dev.millrace.toolkit.cli;

import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/**
 * Turns a failure into a message and an exit code. A mistake that the user can correct gets one
 * line.
 */
public final class Errors {
  /** The exit code when the tool itself fails. It must differ from every verdict's code. */
  public static final int TOOL_FAILED = 4;

  /** That code's line in each command's help. */
  public static final String TOOL_FAILED_HELP = TOOL_FAILED + ":The tool itself failed";

  private Errors() {}

  /** Prints a mistake on the command line. */
  public static int badInput(ParameterException e, String[] args) {
    e.getCommandLine().getErr().println(Text.plain(e.getMessage() + " (see --help)"));
    return ExitCode.USAGE;
  }

  /** Prints why a command threw. */
  public static int failed(Exception e, CommandLine command, CommandLine.ParseResult parsed) {
    if (e instanceof IOException io) {
      return stopped(io, TOOL_FAILED, command.getErr());
    }
    // An interrupt comes from Ctrl-C, which needs no explanation.
    return e instanceof InterruptedException ? TOOL_FAILED : unexpected(e, command.getErr());
  }

  /**
   * Prints why reading or writing failed. Returns the code for bad input if the user named a bad
   * file, and otherwise the given code.
   */
  public static int stopped(IOException e, int code, PrintWriter err) {
    boolean badFile = e instanceof BadFileException;
    err.println(Text.plain((badFile ? "" : "Stopped: ") + explain(e)));
    return badFile ? ExitCode.USAGE : code;
  }

  /** Reports a failure of the tool itself. */
  public static int unexpected(Throwable e, PrintWriter err) {
    if (e instanceof OutOfMemoryError) {
      err.println(Text.plain("Stopped: " + e + ". If the heap is full, give java a larger -Xmx."));
    } else {
      err.println("Stopped by an unexpected failure of benchmarks.jar:");
      e.printStackTrace(err);
    }
    err.flush();
    return TOOL_FAILED;
  }

  /** Adds the cause, where the JDK's message is only a path. */
  public static String explain(IOException e) {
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
}
