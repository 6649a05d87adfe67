package dev.millrace.bench.cli;

import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.Entrant;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.workload.BenchmarkCase;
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
    out().println("Cases, named workload.variant (* = in quick):");
    for (BenchmarkCase each : catalogue.cases()) {
      entry(each.id() + (Preset.QUICK.includes(each) ? " *" : ""), each.about());
    }
    out().println();
    out().println("Contenders:");
    for (Entrant each : catalogue.contenders()) {
      boolean tooOld = catalogue.java() < each.minimumJava();
      entry(each.id(), each.about() + (tooOld ? " (needs Java " + each.minimumJava() + ")" : ""));
    }
    out().println();
    out().println("Presets: quick, full, smoke");
    return ExitCode.OK;
  }

  private void entry(String name, String about) {
    out().printf("  %-21s %s%n", name, about);
  }
}
