package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Checks that {@code run --resume} reads the run folder that a release wrote. */
@Timeout(120)
@Tag("slow")
class ReleasedResumeIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The {@code run.json} of a run by this build on this machine. */
  private static JsonNode current;

  @TempDir private Path folder;

  @BeforeAll
  static void describeThisBuild(@TempDir Path scratch) throws Exception {
    Jar.run(scratch, "run --preset smoke --workloads idle --contenders millrace --out run")
        .exitedWith(0);
    current = JSON.readTree(scratch.resolve("run/run.json").toFile());
  }

  @Test
  void itMeasuresOnlyTheMissingForkAndShowsTheOthersFigures() throws Exception {
    Path run = resumableCopy("run");
    Path missing = run.resolve("round-2/idle.after-burst_millrace.json");
    Files.delete(missing);
    var before = Reports.files(run);
    // It may gain a note that the machine was busy.
    before.remove("run.json");

    Cli cli = Jar.run(folder, "run --resume run").exitedWith(0);

    assertThat(JSON.readTree(missing.toFile()).at("/0/params/contender").asText())
        .isEqualTo("millrace");
    assertThat(Reports.files(run)).containsAllEntriesOf(before).containsKey("index.html");
    assertThat(cli.out())
        .contains("4.53 us", "3.67 us", "0.81x")
        .contains("33.6 us", "10.9 us", "0.36x")
        .contains("43.4 ns", "214 ns", "4.93x");
  }

  @Test
  void anArchiveIsUnpackedAndResumed() throws Exception {
    Files.delete(resumableCopy("run").resolve("round-2/idle.after-burst_millrace.json"));
    Cli.run("archive", folder.resolve("run"), "--out", folder.resolve("packed.zip")).exitedWith(0);

    Jar.run(folder, "run --resume packed.zip").exitedWith(0);

    assertThat(folder.resolve("packed/round-2/idle.after-burst_millrace.json")).exists();
  }

  @Test
  void againstExitsWith0WhenNothingIsSlowerAnd1OnARegression() throws Exception {
    Path run = resumableCopy("run");
    resumableCopy("run/against");
    Jar.run(folder, "run --resume run --against", Jar.PATH).exitedWith(0);

    Released.slowDown(run);

    assertThat(Jar.run(folder, "run --resume run --against", Jar.PATH).exitedWith(1).out())
        .contains("16.3 ms");
  }

  /** Only the build and the machine that began a run may resume it, so the copy names these. */
  private Path resumableCopy(String name) throws IOException {
    Path run = Released.copyRun("complete", folder.resolve(name));
    JsonNode description = JSON.readTree(run.resolve("run.json").toFile());
    ObjectNode machine = description.withObject("/machine");
    machine.properties().forEach(field -> field.setValue(current.at("/machine/" + field.getKey())));
    description.withObject("/build").set("fingerprint", current.at("/build/fingerprint"));
    JSON.writeValue(run.resolve("run.json").toFile(), description);
    return run;
  }
}
