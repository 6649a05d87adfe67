package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks the module's descriptor, which japicmp does not compare. */
class ReleasedModuleTest {
  @Test
  void theModuleKeepsItsNameAndItsExports() throws IOException {
    List<String> released = Files.readAllLines(Path.of("src/test/resources/released/exports.txt"));
    ModuleDescriptor module =
        ModuleFinder.of(Path.of("target/classes")).findAll().iterator().next().descriptor();

    assertThat(module.name()).isEqualTo("dev.millrace");
    assertThat(module.exports())
        .filteredOn(export -> !export.isQualified())
        .map(Exports::source)
        .containsAll(released);
  }
}
