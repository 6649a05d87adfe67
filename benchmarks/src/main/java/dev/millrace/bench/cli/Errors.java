package dev.millrace.bench.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** Turns what a user can put right into one line and an exit code. */
final class Errors {
  private Errors() {}

  static int badInput(ParameterException e, String[] args) {
    e.getCommandLine().getErr().println(e.getMessage() + " (see --help)");
    return ExitCode.USAGE;
  }

  static int failed(Exception e, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (e instanceof IOException io) {
      command.getErr().println("The run stopped: " + explain(io));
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
}
