package dev.millrace.bench;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ArchitectureTest {
  private static final List<String> ORDER =
      List.of("contender", "workload", "run", "result", "sampling", "profile", "report", "cli");

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    var layers =
        Architectures.layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    for (String name : ORDER) {
      layers = layers.layer(name).definedBy("dev.millrace.bench." + name + "..");
    }
    for (int i = 1; i < ORDER.size(); i++) {
      layers =
          layers
              .whereLayer(ORDER.get(i))
              .mayOnlyAccessLayers(ORDER.subList(0, i).toArray(String[]::new));
    }
    layers
        .whereLayer(ORDER.get(0))
        .mayNotAccessAnyLayer()
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.millrace.bench"));
  }
}
