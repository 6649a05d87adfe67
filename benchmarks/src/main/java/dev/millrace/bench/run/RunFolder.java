package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;

/**
 * The files of one run: {@code run.json}, and JMH's JSON for each fork. Each appears whole or not
 * at all, so the folder is readable however the run ends.
 *
 * @param path where it is
 */
public record RunFolder(Path path) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Makes a new folder under the parent, named for the time. */
  public static RunFolder createUnder(Path parent, Instant now) throws IOException {
    Files.createDirectories(parent);
    for (int attempt = 1; ; attempt++) {
      Path path = parent.resolve(NAME.format(now) + (attempt == 1 ? "" : "-" + attempt));
      try {
        return new RunFolder(Files.createDirectory(path));
      } catch (FileAlreadyExistsException taken) {
        // Another run began in the same second: try the next suffix.
      }
    }
  }

  /** Takes this very folder, which must be new or empty. */
  public static RunFolder createAt(Path path) throws IOException {
    if (!PathUtils.isEmptyDirectory(Files.createDirectories(path))) {
      throw new FileSystemException(
          path.toString(), null, "not empty, and a run is never overwritten");
    }
    return new RunFolder(path);
  }

  /** Writes the description of a run that begins now. */
  public void begin(Plan plan) throws IOException {
    write(descriptionFile(), RunDescription.of(plan));
  }

  /** Reads {@code run.json}. */
  public RunDescription description() throws IOException {
    return JSON.readValue(descriptionFile().toFile(), RunDescription.class);
  }

  /** Returns where a fork's JMH JSON is, once it has finished. */
  public Path resultFile(Fork fork) {
    return path.resolve("round-" + fork.round())
        .resolve(fork.lineup().id() + "_" + fork.contender() + ".json");
  }

  void save(Fork fork, ObjectNode result) throws IOException {
    LocalPaths.cutFrom(result);
    Files.createDirectories(resultFile(fork).getParent());
    write(resultFile(fork), List.of(result));
  }

  void save(Failure failure) throws IOException {
    write(descriptionFile(), description().with(failure));
  }

  private Path descriptionFile() {
    return path.resolve("run.json");
  }

  private static void write(Path file, Object content) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".part");
    Files.writeString(
        partial, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(content) + "\n");
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
