package dev.millrace.bench.run;

import dev.millrace.toolkit.BadFileException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;

/**
 * Takes a run's data out of a zip file, which anybody may have made. It checks every name and size
 * before it writes, and it writes only the files that a run has.
 *
 * @param archive the zip file
 */
record ArchiveExtractor(Path archive) {
  static final int MAX_MEGABYTES = 512;
  static final int MAX_ENTRIES = 100_000;

  private static final String DESCRIPTION = "run.json";

  /** Matches a path that is absolute, has a drive, or goes up. */
  private static final Pattern LEAVES = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|$)");

  /** Returns the name of everything that the archive has in the run's folder, written or not. */
  Set<String> extractTo(Path folder) throws IOException {
    if (!Files.isReadable(archive)) {
      JsonFiles.requireReadable(archive);
    }
    try (ZipFile zip = open(archive)) {
      requireWithinLimits(zip, archive);
      Map<String, ZipEntry> entries = entriesByName(zip);
      String root = rootOf(entries.keySet());
      Set<String> names = new HashSet<>();
      for (Map.Entry<String, ZipEntry> each : entries.entrySet()) {
        String name = each.getKey().startsWith(root) ? each.getKey().substring(root.length()) : "";
        names.add(name);
        if (RunArchive.DATA_FILE.matcher(name).matches()) {
          extract(zip, each.getValue(), folder.resolve(name));
        }
      }
      return names;
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw refusal("it is damaged, cut off or no zip file (" + e.getMessage() + ")");
    }
  }

  /** Refuses a new archive that could not be read again. The error names the given source. */
  static void requireWithinLimits(Path archive, Path source) throws IOException {
    try (ZipFile zip = open(archive)) {
      requireWithinLimits(zip, source);
    }
  }

  private static void requireWithinLimits(ZipFile zip, Path source) throws BadFileException {
    if (zip.size() > MAX_ENTRIES) {
      throw new BadFileException(source, "too many files: the limit is " + MAX_ENTRIES);
    }
    // The sum is of doubles, since forged sizes could overflow a long.
    if (zip.stream().mapToDouble(entry -> (double) Math.max(0, entry.getSize())).sum()
        > (double) (MAX_MEGABYTES * FileUtils.ONE_MB)) {
      throw new BadFileException(
          source, "too large when unpacked: the limit is " + MAX_MEGABYTES + " MB");
    }
  }

  private static ZipFile open(Path archive) throws IOException {
    // For names not marked as UTF-8. A run's own are ASCII, and its folder may have any name.
    return new ZipFile(archive.toFile(), StandardCharsets.ISO_8859_1);
  }

  private Map<String, ZipEntry> entriesByName(ZipFile zip) throws BadFileException {
    Map<String, ZipEntry> entries = new LinkedHashMap<>();
    for (ZipEntry entry : zip.stream().toList()) {
      // Some tools on Windows write backslashes.
      String name = FilenameUtils.separatorsToUnix(entry.getName());
      if (LEAVES.matcher(name).find()) {
        throw refusal("the path '" + entry.getName() + "' leaves the archive");
      }
      if (entries.put(name, entry) != null && !entry.isDirectory()) {
        throw refusal("it holds '" + name + "' twice");
      }
    }
    return entries;
  }

  /** Returns the folder that holds the run. People zip a folder, or else what is in it. */
  private String rootOf(Collection<String> names) throws BadFileException {
    List<String> roots =
        names.stream()
            .filter(name -> ("/" + name).endsWith("/" + DESCRIPTION))
            .map(name -> name.substring(0, name.length() - DESCRIPTION.length()))
            .sorted(Comparator.comparingInt(String::length))
            .toList();
    if (roots.isEmpty()) {
      throw refusal("not the archive of a run: it has no " + DESCRIPTION);
    }
    String root = roots.get(0);
    if (!roots.stream().allMatch(other -> other.startsWith(root))) {
      throw refusal("it holds several runs; give each an archive of its own");
    }
    return root;
  }

  /** {@link ZipFile} checks neither the size nor the checksum that an entry declares. */
  private void extract(ZipFile zip, ZipEntry entry, Path file) throws IOException {
    PathUtils.createParentDirectories(file);
    CRC32 checksum = new CRC32();
    try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), checksum);
        OutputStream out = Files.newOutputStream(file)) {
      long size = IOUtils.copyLarge(in, out, 0, Math.max(0, entry.getSize()) + 1);
      if (size != entry.getSize() || checksum.getValue() != entry.getCrc()) {
        throw refusal("it is damaged: '" + entry.getName() + "' has the wrong size or checksum");
      }
    }
  }

  private BadFileException refusal(String cause) {
    return new BadFileException(archive, cause);
  }
}
