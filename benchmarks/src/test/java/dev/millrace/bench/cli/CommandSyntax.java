package dev.millrace.bench.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Describes the command line, with one line for each command, option name and parameter. */
final class CommandSyntax {
  private CommandSyntax() {}

  /** Prints the lines, for {@code baseline/renew}. */
  public static void main(String[] args) {
    lines().forEach(System.out::println);
  }

  static List<String> lines() {
    return describe("benchmarks.jar", Main.commandLine()).stream().sorted().toList();
  }

  private static List<String> describe(String name, CommandLine command) {
    List<String> lines = new ArrayList<>(List.of(name));
    for (OptionSpec option : command.getCommandSpec().options()) {
      for (String optionName : option.names()) {
        lines.add(name + " " + optionName + values(option));
      }
    }
    for (PositionalParamSpec parameter : command.getCommandSpec().positionalParameters()) {
      lines.add(name + " [" + parameter.index() + "]" + values(parameter));
    }
    command.getSubcommands().forEach((word, sub) -> lines.addAll(describe(name + " " + word, sub)));
    return lines;
  }

  private static String values(ArgSpec argument) {
    return " arity="
        + argument.arity()
        + (argument.isMultiValue() ? " repeatable" : "")
        + (argument.splitRegex().isEmpty() ? "" : " split=" + argument.splitRegex());
  }
}
