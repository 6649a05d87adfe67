package dev.millrace.bench.run;

import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.NewFolders;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/**
 * The files of one run: {@code run.json}, and JMH's JSON for each fork. Each appears whole or not
 * at all, so the folder is readable however the run ends.
 *
 * @param path where it is
 */
public record RunFolder(Path path) {

  /** Makes a new folder under the parent, named for the time. */
  public static RunFolder createUnder(Path parent, Instant now) throws IOException {
    return new RunFolder(NewFolders.under(parent, now));
  }

  /** Takes this very folder, which must be new or empty. */
  public static RunFolder createAt(Path path) throws IOException {
    if (!PathUtils.isEmptyDirectory(Files.createDirectories(path))) {
      throw new FileSystemException(
          path.toString(), null, "not empty, and a run is never overwritten");
    }
    return new RunFolder(path);
  }

  /** Returns the folder, inside this one, of the build that {@code --against} named. */
  public RunFolder against() {
    return new RunFolder(path.resolve("against"));
  }

  /** Writes {@code run.json}. */
  public void save(RunDescription description) throws IOException {
    Files.createDirectories(path);
    JsonFiles.write(descriptionFile(), description);
  }

  void save(Fork fork, Measurement measurement) throws IOException {
    Files.createDirectories(resultFile(fork).getParent());
    // JMH's file comes last, since it marks the fork as finished.
    if (measurement.waitLog().isPresent()) {
      Files.writeString(waitLogFile(fork), measurement.waitLog().get());
    }
    if (measurement.timeline().isPresent()) {
      Files.writeString(timelineFile(fork), measurement.timeline().get());
    }
    LocalPaths.cutFrom(measurement.result());
    JsonFiles.write(resultFile(fork), List.of(measurement.result()));
  }

  /** Reads {@code run.json}. */
  public RunDescription description() throws IOException {
    if (!Files.exists(descriptionFile())) {
      throw new BadFileException(
          path,
          Files.exists(path) ? "not a run folder: it has no run.json" : "no such file or folder");
    }
    // The version comes first, since a later format may differ in everything else.
    int version = read(Version.class).formatVersion();
    if (version != RunDescription.FORMAT_VERSION) {
      throw new BadFileException(
          descriptionFile(),
          "it has format version " + version + ", which needs a newer benchmarks.jar");
    }
    return read(RunDescription.class);
  }

  /** Returns where {@code run.json} is. */
  public Path descriptionFile() {
    return path.resolve("run.json");
  }

  /** Returns where a fork's JMH JSON is, once it has finished. */
  public Path resultFile(Fork fork) {
    return file(fork, ".json");
  }

  /** Returns where a fork's histogram of waits is, if its case has one. */
  public Path waitLogFile(Fork fork) {
    return file(fork, ".hlog");
  }

  /** Returns where a fork's timeline is, if it is of a service case. */
  public Path timelineFile(Fork fork) {
    return file(fork, ".timeline.json");
  }

  /** Returns whether a fork has its result. */
  public boolean holds(Fork fork) {
    return Files.exists(resultFile(fork));
  }

  private Path file(Fork fork, String ending) {
    return path.resolve("round-" + fork.round())
        .resolve(fork.plannedCase().id() + "_" + fork.contender() + ending);
  }

  private <T> T read(Class<T> type) throws IOException {
    return JsonFiles.read(
        descriptionFile(), "the description of a run", json -> JsonFiles.value(json, type));
  }

  private record Version(int formatVersion) {}
}
