package dev.millrace.bench.cli;

import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The parts of {@code --help} that come from the registries, and so cannot go stale. */
final class HelpText {
  private HelpText() {}

  /** Ends each command's help with the catalogue, and puts the commands' help in the main one. */
  static void addTo(CommandLine main) {
    main.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_FOOTER, help -> catalogue());
    main.getHelpSectionMap()
        .put(
            UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
            help ->
                help.subcommands().values().stream()
                    .map(
                        command ->
                            command.synopsis(0) + command.description() + command.optionList())
                    .collect(Collectors.joining(System.lineSeparator())));
    main.setHelpSectionMap(main.getHelpSectionMap());
  }

  private static String catalogue() {
    StringBuilder text =
        new StringBuilder("%nCases, named workload.variant (* = in quick):%n".formatted());
    for (BenchmarkCase each : Cases.all()) {
      text.append(entry(each.id() + (each.quick() ? " *" : ""), each.about()));
    }
    text.append("%nContenders (ratios are against %s):%n".formatted(Contenders.baseline().id()));
    Contenders.all().forEach(each -> text.append(entry(each.id(), each.about())));
    return text.append("%nExit codes:%n".formatted())
        .append(entry("0", "Every benchmark ran"))
        .append(entry("1", "A benchmark failed or hung, or could not be saved"))
        .append(entry("2", "Bad input; nothing was measured"))
        .toString();
  }

  private static String entry(String name, String about) {
    return "  %-21s %s%n".formatted(name, about);
  }
}
