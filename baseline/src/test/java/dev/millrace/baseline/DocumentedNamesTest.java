package dev.millrace.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.millrace.MillraceExecutor;
import dev.millrace.bench.cli.Main;
import dev.millrace.micrometer.MillraceMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import javax.management.MBeanOperationInfo;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** Checks the commands and the other names that the docs show, and that no compiler sees. */
class DocumentedNamesTest {
  @Test
  void commandsAndOptionsStillParse() throws IOException {
    assertThat(Changelog.stillPromised("commands.txt"))
        .isNotEmpty()
        .allSatisfy(
            use ->
                assertThatCode(() -> Main.commandLine().parseArgs(use.text().split(" ")))
                    .doesNotThrowAnyException());
  }

  @Test
  void casesAndContendersAreStillListed() throws IOException {
    StringWriter out = new StringWriter();

    assertThat(Main.commandLine().setOut(new PrintWriter(out, true)).execute("list")).isZero();

    assertThat(out.toString().lines())
        .map(line -> line.strip().split(" ", 2)[0])
        .containsAll(namesIn("list"));
  }

  @Test
  void theModuleKeepsItsNameAndExports() throws Exception {
    URL library = MillraceExecutor.class.getProtectionDomain().getCodeSource().getLocation();
    ModuleDescriptor module =
        ModuleFinder.of(Path.of(library.toURI())).findAll().iterator().next().descriptor();

    assertThat(List.of(module.name())).containsAll(namesIn("module"));
    assertThat(module.exports())
        .filteredOn(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .containsAll(namesIn("exports"));
  }

  @Test
  void aPoolKeepsItsMetersAndJmxOperations() throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("orders")
            .threads(1, 2)
            .queueCapacity(1)
            .autoSize()
            .timing()
            .jmx()
            .build();
    MeterRegistry registry = new SimpleMeterRegistry();
    try (MillraceMetrics metrics = new MillraceMetrics(pool, "orders", Tags.empty())) {
      metrics.bindTo(registry);
      ObjectName bean = new ObjectName("dev.millrace:type=Pool,name=orders");

      assertThat(registry.getMeters())
          .map(meter -> meter.getId().getName())
          .containsAll(namesIn("meters"));
      assertThat(ManagementFactory.getPlatformMBeanServer().getMBeanInfo(bean).getOperations())
          .extracting(MBeanOperationInfo::getName)
          .containsAll(namesIn("jmx"));
    } finally {
      pool.shutdown();
    }
  }

  private static List<String> namesIn(String place) throws IOException {
    return Changelog.stillPromised("names.txt").stream()
        .filter(use -> use.text().equals(place))
        .map(Use::name)
        .toList();
  }
}
