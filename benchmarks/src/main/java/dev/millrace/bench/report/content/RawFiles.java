package dev.millrace.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.result.OtherBuild;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.LocalPaths;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.toolkit.page.Links;
import dev.millrace.toolkit.page.Panel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * The files behind a report. An input inside the report's folder is linked where it is. Any other
 * is copied in, since a link that led out would break on publishing, and give away a local path.
 */
final class RawFiles {
  /** Where the report finds each input, by its number. A folder's place ends in a slash. */
  private final Map<Integer, String> places = new HashMap<>();

  private final Map<String, IOConsumer<Path>> copies = new LinkedHashMap<>();

  RawFiles(List<Input> inputs, Path out) throws IOException {
    Path home = Files.exists(out) ? out.toRealPath() : out.toAbsolutePath();
    for (Input input : inputs) {
      Path source = input.results().source().toRealPath();
      String slash = isFolder(input) && !source.equals(home) ? "/" : "";
      places.put(
          input.number(),
          source.startsWith(home) ? slashed(home.relativize(source)) + slash : copy(input));
    }
  }

  /** Returns what writes each copy, by its place in the report's folder. */
  Map<String, IOConsumer<Path>> copies() {
    return copies;
  }

  /** Adds a link to an input. */
  void addTo(Panel panel, Input input) {
    if (isFolder(input)) {
      panel.links.add(new Links("The run's description", List.of(mainFile(input))));
      panel.notes.add("JMH's JSON for each fork is beside it, as round-N/CASE_CONTENDER.json.");
      input
          .results()
          .against()
          .ifPresent(any -> panel.notes.add("The other build's run is in against/."));
    } else {
      String what = input.isRun() ? "The run, with JMH's JSON for each fork" : "JMH's JSON";
      panel.links.add(new Links(what, List.of(placeOf(input))));
    }
  }

  /** Adds links to the forks of one case, or says where they are in the run's archive. */
  void addTo(Panel panel, Input input, PlannedCase plannedCase) {
    if (isFolder(input)) {
      Stream<Fork> forks =
          input.results().finished().stream()
              .filter(fork -> fork.plannedCase().equals(plannedCase));
      List<String> files =
          namesOf(forks, input.results()).map(name -> placeOf(input) + name).toList();
      panel.links.add(new Links("JMH's JSON for each fork", files));
    } else {
      String where = "Each fork's files are round-N/" + plannedCase.id() + "_CONTENDER.* in";
      panel.links.add(new Links(where, List.of(placeOf(input))));
    }
  }

  /** Returns the place of an input's one file, or of a folder's description. */
  String mainFile(Input input) {
    return placeOf(input) + (isFolder(input) ? "run.json" : "");
  }

  private String placeOf(Input input) {
    return requireNonNull(places.get(input.number()));
  }

  /** The copy's folder is named for its content, so it can overwrite no other input's copy. */
  private String copy(Input input) throws IOException {
    Path source = input.results().source();
    Map<String, Path> files = new LinkedHashMap<>();
    String single = input.isRun() ? "run.zip" : "jmh.json";
    if (isFolder(input)) {
      dataOf(input.results()).forEach(name -> files.put(name, source.resolve(name)));
    } else {
      files.put(single, source);
    }
    CRC32 checksum = new CRC32();
    for (Path file : files.values()) {
      FileUtils.checksum(file.toFile(), checksum);
    }
    String folder = "raw/" + HexFormat.of().toHexDigits((int) checksum.getValue()) + "/";
    files.forEach((name, file) -> copies.put(folder + name, to -> write(input, file, to)));
    return isFolder(input) ? folder : folder + single;
  }

  /** A run's files have no local paths. Those that JMH wrote for another project do. */
  private static void write(Input input, Path from, Path to) throws IOException {
    if (!input.isRun()) {
      LocalPaths.copyWithout(from, to);
      return;
    }
    // From a stream, so that the copy does not take the original's permissions.
    try (InputStream in = Files.newInputStream(from)) {
      Files.copy(in, to);
    }
  }

  /** Returns the places of a run's files. The other build's are among them, for the verdict. */
  private static List<String> dataOf(Results run) {
    List<String> names = new ArrayList<>(List.of("run.json"));
    namesOf(run.finished().stream(), run).forEach(names::add);
    run.against()
        .ifPresent(
            other -> {
              RunFolder folder = new RunFolder(run.source());
              if (!Files.isSymbolicLink(folder.against().path())) {
                dataOf(other.results()).forEach(name -> names.add("against/" + name));
                Path allowed = OtherBuild.allowMissingFile(folder);
                if (Files.isRegularFile(allowed, LinkOption.NOFOLLOW_LINKS)) {
                  names.add(slashed(run.source().relativize(allowed)));
                }
              }
            });
    return names;
  }

  /** Returns the forks' files, by their places in the run's folder. */
  private static Stream<String> namesOf(Stream<Fork> forks, Results run) {
    RunFolder folder = new RunFolder(run.source());
    return forks
        .flatMap(
            fork ->
                Stream.of(
                    folder.resultFile(fork), folder.waitLogFile(fork), folder.timelineFile(fork)))
        // A symbolic link in somebody else's run folder could lead to a private file.
        .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
        .map(file -> slashed(folder.path().relativize(file)));
  }

  private static boolean isFolder(Input input) {
    return Files.isDirectory(input.results().source());
  }

  private static String slashed(Path relative) {
    return relative.toString().replace(relative.getFileSystem().getSeparator(), "/");
  }
}
