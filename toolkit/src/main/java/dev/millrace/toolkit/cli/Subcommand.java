package dev.millrace.toolkit.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the commands share. */
@Command(mixinStandardHelpOptions = true, sortOptions = false, sortSynopsis = false)
public abstract class Subcommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  protected CommandSpec spec;

  /** Returns where results go. */
  protected PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** Returns where warnings and errors go. */
  protected PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Returns the exception that ends the command with this line, and the code for bad input. */
  public ParameterException badInput(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** Returns an option's value, if it is in its range. */
  public double within(String option, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw badInput(
          option
              + " must be from "
              + plain(least)
              + " to "
              + plain(most)
              + ", but is "
              + plain(value));
    }
    return value;
  }

  private static String plain(double value) {
    return Double.isFinite(value) && Math.abs(value) < 1e15
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
