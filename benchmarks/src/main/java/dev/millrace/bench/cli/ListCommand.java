package dev.millrace.bench.cli;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** Shows what can be measured. */
@Command(name = "list", description = "Shows every case and contender.")
final class ListCommand extends Subcommand {
  @Mixin private TargetOptions targetOptions = new TargetOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Catalogue catalogue = targetOptions.target().catalogue();
    for (String family :
        catalogue.cases().stream().map(BenchmarkCase::family).distinct().toList()) {
      list(catalogue, family);
    }
    out().println("Presets: quick, full, scaling, smoke");
    return ExitCode.OK;
  }

  private void list(Catalogue catalogue, String family) {
    boolean general = family.equals(Family.GENERAL);
    out()
        .println(
            general
                ? "Cases, named workload.variant (* = in quick; in brackets, what --sweep can vary):"
                : "For " + family + " pools:");
    for (BenchmarkCase each : catalogue.cases()) {
      if (each.family().equals(family)) {
        entry(
            each.id() + (Preset.QUICK.includes(each) ? " *" : ""),
            each.description() + sweepsOf(each));
      }
    }
    out().println(general ? System.lineSeparator() + "Contenders:" : "and their contenders:");
    for (ContenderInfo each : catalogue.contenders()) {
      if (each.family().equals(family) || (general && each.family().equals(Family.BARE))) {
        boolean tooOld = catalogue.java() < each.minimumJava();
        entry(each.id(), each.about() + (tooOld ? " (needs Java " + each.minimumJava() + ")" : ""));
      }
    }
    out().println();
  }

  private static String sweepsOf(BenchmarkCase benchmarkCase) {
    return benchmarkCase.takes().isEmpty() ? "" : " " + benchmarkCase.takes();
  }

  private void entry(String name, String about) {
    out().printf("  %-23s %s%n", name, Text.plain(about));
  }
}
