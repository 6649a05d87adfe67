package dev.millrace.bench.cli;

import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Puts every command's help into the main one, so that {@code --help} explains everything. */
final class HelpText {
  private HelpText() {}

  static void addTo(CommandLine main) {
    main.getHelpSectionMap()
        .put(
            UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
            help ->
                help.subcommands().values().stream()
                    .map(HelpText::whole)
                    .collect(Collectors.joining(System.lineSeparator())));
  }

  private static String whole(Help command) {
    String exitCodes = command.exitCodeList();
    return command.synopsis(0)
        + command.description()
        + command.parameterList()
        + command.optionList()
        + (exitCodes.isEmpty() ? "" : command.exitCodeListHeading() + exitCodes);
  }
}
