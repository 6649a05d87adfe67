package dev.millrace.bench.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.TempFolder;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FilenameUtils;

/**
 * A run folder as one zip file.
 *
 * @param path where it is
 */
public record RunArchive(Path path) {
  /** The ending by which an archive is known. */
  public static final String ENDING = ".zip";

  /** Matches the files that hold a run's data. A report can be made again from them. */
  static final Pattern DATA_FILE =
      Pattern.compile(
          "(against/)?(run\\.json|round-\\d{1,4}/[\\w-][\\w.-]{0,220}\\.(json|hlog))|against/allow-missing");

  /** Every entry has this time, so that one run always gives the same bytes. */
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  /**
   * Takes what it needs from a run folder.
   *
   * @param <T> what it takes
   */
  public interface Reader<T> {
    /** Returns something that does not need the folder any more. */
    T read(RunFolder folder) throws IOException;
  }

  /** Returns whether this is the name of an archive, and not of a folder. */
  public static boolean isArchive(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(ENDING) && !Files.isDirectory(path);
  }

  /** Writes a run's data to this archive, which must be new. It appears whole or not at all. */
  public void pack(RunFolder folder) throws IOException {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadFileException(path, "it exists, and a run is never overwritten");
    }
    SortedMap<String, Path> files = dataFiles(folder.path().toRealPath());
    try (TempFolder stage = newStage()) {
      Path partial = stage.resolve("partial");
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
        for (var file : files.entrySet()) {
          ZipEntry entry = new ZipEntry(file.getKey());
          entry.setTimeLocal(TIME);
          zip.putNextEntry(entry);
          Files.copy(file.getValue(), zip);
        }
      }
      ArchiveExtractor.requireWithinLimits(partial, folder.path());
      Files.move(partial, path);
    }
  }

  /** Reads the run from a temporary copy. An error names the archive, and the file in it. */
  public <T> T read(Reader<T> reader) throws IOException {
    try (TempFolder copy = new TempFolder()) {
      return readAt(copy.path(), reader);
    }
  }

  /**
   * Unpacks the run into a new folder beside the archive, which has its name without the ending.
   */
  public RunFolder unpack() throws IOException {
    Path folder = Path.of(FilenameUtils.removeExtension(path.toString()));
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadFileException(
          folder,
          "it exists, so "
              + path
              + " cannot be unpacked there. If it holds this run, resume that folder");
    }
    try (TempFolder stage = newStage()) {
      Path partial = readAt(stage.resolve("partial"), RunFolder::path);
      return new RunFolder(Files.move(partial, folder));
    }
  }

  private <T> T readAt(Path copy, Reader<T> reader) throws IOException {
    Set<String> names = new ArchiveExtractor(path).extractTo(copy);
    try {
      RunFolder folder = new RunFolder(copy);
      MisnamedForks.requireNone(folder, names);
      return reader.read(folder);
    } catch (BadFileException e) {
      throw new BadFileException(
          path, String.valueOf(e.getMessage()).replace(copy + File.separator, ""));
    }
  }

  private TempFolder newStage() throws IOException {
    return TempFolder.in(requireNonNull(path.toAbsolutePath().getParent()));
  }

  private static SortedMap<String, Path> dataFiles(Path folder) throws IOException {
    SortedMap<String, Path> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.toList()) {
        // A link could lead to a private file, and leaving it out could lose forks.
        if (Files.isSymbolicLink(file)) {
          throw new BadFileException(file, "a symbolic link, which an archive cannot hold");
        }
        String name = FilenameUtils.separatorsToUnix(folder.relativize(file).toString());
        if (DATA_FILE.matcher(name).matches()) {
          files.put(name, file);
        }
      }
    }
    return files;
  }
}
