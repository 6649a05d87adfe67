package dev.millrace;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.lang.module.ModuleDescriptor.Requires.Modifier.STATIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The order of the packages, and what the module shows and needs. */
class ArchitectureTest {
  /** From top to bottom. A package may use only those in the rows below its own. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("dev.millrace.micrometer.."),
          List.of("dev.millrace"),
          List.of("dev.millrace.adapt.."),
          List.of("dev.millrace.observe.."),
          List.of("dev.millrace.engine.rejection"),
          List.of("dev.millrace.engine"),
          List.of("dev.millrace.engine.admission"),
          List.of("dev.millrace.engine.worker"),
          List.of("dev.millrace.engine.bound"),
          List.of("dev.millrace.timer.."),
          List.of("dev.millrace.task.."),
          List.of("dev.millrace.queue..", "dev.millrace.time"),
          List.of("dev.millrace.concurrent.."),
          List.of("dev.millrace.policy..", "dev.millrace.monitor.."));

  @Test
  void packagesUseOnlyThoseBelowThem() throws URISyntaxException {
    LayeredArchitecture rule =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    for (List<String> row : ROWS) {
      for (String layer : row) {
        rule = rule.optionalLayer(layer).definedBy(layer);
      }
    }
    for (int row = 0; row < ROWS.size(); row++) {
      String[] above = ROWS.stream().limit(row).flatMap(List::stream).toArray(String[]::new);
      for (String layer : ROWS.get(row)) {
        rule =
            row == 0
                ? rule.whereLayer(layer).mayNotBeAccessedByAnyLayer()
                : rule.whereLayer(layer).mayOnlyBeAccessedByLayers(above);
      }
    }

    rule.check(new ClassFileImporter().importPath(mainClasses()));
  }

  @Test
  void theRootPackageHidesNoClass() throws URISyntaxException {
    classes()
        .that()
        .resideInAPackage("dev.millrace")
        .and()
        .areTopLevelClasses()
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .bePublic()
        .check(new ClassFileImporter().importPath(mainClasses()));
  }

  @Test
  void theModuleShowsOnlyItsApi() throws URISyntaxException {
    ModuleDescriptor module = module();

    assertThat(module.exports())
        .extracting(Object::toString)
        .containsExactlyInAnyOrder(
            "dev.millrace",
            "dev.millrace.micrometer",
            "dev.millrace.monitor",
            "dev.millrace.policy");
    assertThat(module.opens()).isEmpty();
    assertThat(module.isOpen()).isFalse();
  }

  @Test
  void theModuleNeedsOnlyTheJdkAtRunTime() throws URISyntaxException {
    assertThat(module().requires())
        .filteredOn(requirement -> !requirement.modifiers().contains(STATIC))
        .extracting(ModuleDescriptor.Requires::name)
        .containsExactlyInAnyOrder("java.base", "java.management");
  }

  private static ModuleDescriptor module() throws URISyntaxException {
    return ModuleFinder.of(mainClasses()).find("dev.millrace").orElseThrow().descriptor();
  }

  private static Path mainClasses() throws URISyntaxException {
    return Path.of(MillraceQueue.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
