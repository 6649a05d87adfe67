package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import dev.millrace.toolkit.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What one build offers on one JVM. With {@code --against}, it is read by another build.
 *
 * @param machine where it runs
 * @param java the JVM's feature version
 * @param heapBytes the largest heap of a fork; 0 if an earlier build did not say
 * @param build the code
 * @param cases what can be measured
 * @param contenders what can be entered, plug-ins included
 */
public record Catalogue(
    Machine machine,
    int java,
    @JsonSetter(nulls = Nulls.AS_EMPTY) long heapBytes,
    Build build,
    List<BenchmarkCase> cases,
    List<ContenderInfo> contenders) {

  static Catalogue current() {
    return new Catalogue(
        Machine.current(),
        Runtime.version().feature(),
        Runtime.getRuntime().maxMemory(),
        Build.current(),
        Cases.all(),
        Contenders.all().stream().map(ContenderInfo::of).toList());
  }

  /** Writes this JVM's catalogue to the named file. This is how a {@link Target} is asked. */
  public static void main(String[] args) throws IOException {
    try {
      JsonFiles.write(Path.of(args[0]), current());
    } catch (IllegalArgumentException badPlugin) {
      System.err.println(badPlugin.getMessage());
      System.exit(1);
    }
    // A plug-in may have started a thread as it loaded.
    System.exit(0);
  }

  boolean hasPlugins() {
    return cases.stream().anyMatch(BenchmarkCase::fromPlugin)
        || contenders.stream().anyMatch(each -> each.role() == Role.PLUGIN);
  }

  Catalogue with(Build build) {
    return new Catalogue(machine, java, heapBytes, build, cases, contenders);
  }
}
