package dev.millrace.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunArchive;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
  @TempDir private Path folder;
  private Path run;
  private Path archive;
  private Path out;

  @BeforeEach
  void saveARun() throws IOException {
    run =
        Runs.fill(
                Runs.begin(folder.resolve("run"), Preset.FULL, 2, "paced.1k,service.overload"),
                fork -> 1e6 + fork.round())
            .path();
    archive = folder.resolve("run.zip");
    out = folder.resolve("report");
  }

  @Test
  void anArchiveGivesTheFiguresOfItsFolder() throws IOException {
    Cli.run("report", run, "--out", run).exitedWith(0);
    Cli.run("archive", run).exitedWith(0);

    Cli.run("report", archive, "--out", out).exitedWith(0);

    assertThat(Reports.rows(Reports.html(out))).isEqualTo(Reports.rows(Reports.html(run)));
    assertThat(Reports.html(out).text()).doesNotContain("unfinished");
    assertThat(Cli.run("compare", archive, run)).isEqualTo(Cli.run("compare", run, run));
  }

  @Test
  void eachCaseSaysWhereItsForksAreInTheArchive() throws IOException {
    Cli.run("archive", run).exitedWith(0);

    Cli.run("report", archive, "--out", out).exitedWith(0);

    var details = Reports.html(out).getElementById("paced.1k");
    assertThat(details.text()).contains("round-N/paced.1k_CONTENDER.*");
    assertThat(out.resolve(details.selectFirst("a").attr("href"))).hasSameBinaryContentAs(archive);
  }

  @Test
  void itHoldsEveryFileOfTheRunAndNothingElseAndIsAlwaysTheSame() throws IOException {
    Runs.fill(Runs.begin(run.resolve("against"), Preset.QUICK, 1, "submit"), fork -> 5);
    Map<String, String> data = Reports.files(run);
    Cli.run("archive", run, "--out", folder.resolve("first.zip")).exitedWith(0);
    Files.writeString(run.resolve("notes.txt"), "private");
    Files.setLastModifiedTime(run.resolve("run.json"), FileTime.fromMillis(0));

    Cli.run("archive", run).exitedWith(0);

    assertThat(archive).hasSameBinaryContentAs(folder.resolve("first.zip"));
    assertThat(Reports.files(new RunArchive(folder.resolve("first.zip")).unpack().path()))
        .isEqualTo(data);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "./", "run/", "runs/résultats du jour/", "run\\"})
  void aZipFromAnotherToolIsReadToo(String prefix) throws IOException {
    Map<String, String> files =
        new TreeMap<>(Map.of("__MACOSX/run/._run.json", "\0", ".DS_Store", "\0"));
    Reports.files(run).forEach((name, text) -> files.put(prefix + name, text));
    zip(files);

    assertThat(Cli.run("compare", archive, run)).isEqualTo(Cli.run("compare", run, run));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../up.json", "round-1/../../up.json", "/up.json", "..\\up.json", "C:/up.json"})
  void aPathThatLeavesItIsRefused(String name) throws IOException {
    zipWith(name, "[]");

    assertRefused("the path '" + name + "' leaves the archive");
  }

  @Test
  void oneThatIsCutOffOrNoZipIsRefused() throws IOException {
    Cli.run("archive", run).exitedWith(0);
    byte[] whole = Files.readAllBytes(archive);

    for (int length : List.of(0, 3, whole.length / 2, whole.length - 5)) {
      Files.write(archive, Arrays.copyOf(whole, length));
      assertRefused("it is damaged, cut off or no zip file");
    }
  }

  @Test
  void aWrongChecksumIsRefused() throws IOException {
    zip(Map.of("run.json", Files.readString(run.resolve("run.json"))));
    forgeEntry(16, 1);

    assertRefused("'run.json' has the wrong size or checksum");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sound-2/paced.1k_jboss.json",
        "round-7/paced.1k_jboss.json",
        "round-2/paced.1k_jbosr.json",
        "round-2/paced.1k_jboss.jsoo"
      })
  void aDamagedNameIsRefused(String name) throws IOException {
    Map<String, String> files = Reports.files(run);
    files.put(name, files.remove("round-2/paced.1k_jboss.json"));
    zip(files);

    assertRefused("round-2/paced.1k_jboss.json: missing, and '" + name + "' looks like");
    Path copy = Files.copy(archive, folder.resolve("copy.zip"));
    Cli.run("run", "--resume", copy).wasRefused("looks like its damaged name");
    assertThat(folder.resolve("copy")).doesNotExist();
  }

  @Test
  void anUnfinishedRunMayHoldFilesOfTheUsersOwn() throws IOException {
    Files.delete(run.resolve("round-2/paced.1k_jboss.json"));
    Files.writeString(run.resolve("round-2/notes.json"), "{}");
    zipWith("round-2/paced.1k_jboss.json.part", "[");

    assertThat(Cli.run("compare", archive, run)).isEqualTo(Cli.run("compare", run, run));
  }

  @Test
  void oneThatIsTooLargeIsRefusedWhetherOrNotItSaysSo() throws IOException {
    zip(Map.of("run.json", " ".repeat(1 << 20)));

    forgeEntry(24, 513 << 20);
    assertRefused("too large when unpacked: the limit is 512 MB");
    forgeEntry(24, 10);
    assertRefused("'run.json' has the wrong size or checksum");
  }

  @Test
  void itMustHoldOneRun() throws IOException {
    zip(Map.of("jmh.json", "[]"));
    assertRefused("it has no run.json");

    zip(Map.of("a/run.json", "{}", "b/run.json", "{}"));
    assertRefused("it holds several runs");

    zipWith("round-1\\paced.1k_millrace.json", "[]");
    assertRefused("'round-1/paced.1k_millrace.json' twice");
  }

  @Test
  void aBadFileInItIsNamedByItsPlaceThere() throws IOException {
    zipWith("round-2/paced.1k_jboss.json", "[{");

    assertRefused(archive + ": round-2/paced.1k_jboss.json: the file is cut off");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Cli.run("archive", run).exitedWith(0);

    Cli.run("archive", run).wasRefused("a run is never overwritten");
    Cli.run("run", "--resume", archive).wasRefused(run + ": it exists", "resume that folder");
  }

  @Test
  void onlyAWholeRunFolderIsPacked() throws IOException {
    Cli.run("archive", folder, "--out", archive).wasRefused("not a run folder");
    Cli.run("archive", run.resolve("run.json")).wasRefused("a run folder is needed");
    Cli.run("archive", run, "--out", folder.resolve("run.tar")).wasRefused("ends in .zip");
    Cli.run("compare", folder.resolve("run.tar.gz"), run).wasRefused("only zip archives");
    Files.createSymbolicLink(run.resolve("round-1/other.json"), run.resolve("run.json"));
    Cli.run("archive", run).wasRefused("a symbolic link");
    assertThat(folder.toFile().list()).containsExactly("run");
  }

  private void assertRefused(String cause) {
    Cli.run("report", archive, "--out", out).wasRefused(archive.toString(), cause);
    Cli.run("compare", run, archive).wasRefused(archive.toString(), cause);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run", "run.zip");
  }

  private void zipWith(String name, String text) throws IOException {
    Map<String, String> files = Reports.files(run);
    files.put(name, text);
    zip(files);
  }

  private void zip(Map<String, String> files) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
  }

  /** Changes a field of the first entry in the archive's directory, whose place is at its end. */
  private void forgeEntry(int offset, int value) throws IOException {
    byte[] bytes = Files.readAllBytes(archive);
    ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    fields.putInt(fields.getInt(bytes.length - 6) + offset, value);
    Files.write(archive, bytes);
  }
}
