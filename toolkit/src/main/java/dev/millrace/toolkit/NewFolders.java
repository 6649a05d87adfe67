package dev.millrace.toolkit;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Makes the folders that results are saved in. None is ever overwritten. */
public final class NewFolders {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private NewFolders() {}

  /** Makes a new folder under the parent, named for the time. */
  public static Path under(Path parent, Instant now) throws IOException {
    Files.createDirectories(parent);
    for (int attempt = 1; ; attempt++) {
      Path path = parent.resolve(NAME.format(now) + (attempt == 1 ? "" : "-" + attempt));
      try {
        return Files.createDirectory(path);
      } catch (FileAlreadyExistsException taken) {
        // Another run began in the same second: try the next suffix.
      }
    }
  }
}
