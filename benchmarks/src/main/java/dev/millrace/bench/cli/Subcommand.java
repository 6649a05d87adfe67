package dev.millrace.bench.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the commands share. */
@Command(
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    sortSynopsis = false)
abstract class Subcommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  ParameterException badInput(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** Returns an option's value, if it is in its range. */
  double within(String option, double value, double least, double most) {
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
