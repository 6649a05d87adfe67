package dev.millrace.bench.report.content;

import dev.millrace.bench.report.page.Links;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.workload.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.FileUtils;

/**
 * The files behind a report. An input inside the report's folder is linked where it is. Any other
 * is copied in, since a link that led out would break on publishing, and give away a local path.
 */
final class RawFiles {
  private final Map<Integer, List<Links>> links = new HashMap<>();
  private final Map<String, Path> copies = new LinkedHashMap<>();

  RawFiles(List<Input> inputs, Path out) throws IOException {
    Path home = Files.exists(out) ? out.toRealPath() : out.toAbsolutePath();
    for (Input input : inputs) {
      Path source = input.results().source().toRealPath();
      List<Path> files = input.isRun() ? filesOf(input.run(), source) : List.of(source);
      List<String> places =
          source.startsWith(home)
              ? files.stream().map(file -> slashed(home.relativize(file))).toList()
              : copy(files, source);
      List<Links> all = new ArrayList<>();
      all.add(
          new Links(input.isRun() ? "The run's description" : "JMH's JSON", places.subList(0, 1)));
      if (places.size() > 1) {
        all.add(new Links("JMH's JSON for each fork", places.subList(1, places.size())));
      }
      links.put(input.number(), all);
    }
  }

  List<Links> links(Input input) {
    return links.getOrDefault(input.number(), List.of());
  }

  /** Returns the files to copy, by their place in the report's folder. */
  Map<String, Path> copies() {
    return copies;
  }

  /** The folder is named for its content, so it can overwrite no other input's copy. */
  private List<String> copy(List<Path> files, Path source) throws IOException {
    CRC32 checksum = new CRC32();
    for (Path file : files) {
      FileUtils.checksum(file.toFile(), checksum);
    }
    String folder = "raw/" + HexFormat.of().toHexDigits((int) checksum.getValue()) + "/";
    List<String> places = new ArrayList<>();
    for (Path file : files) {
      String place = folder + (file.equals(source) ? "jmh.json" : slashed(source.relativize(file)));
      copies.put(place, file);
      places.add(place);
    }
    return places;
  }

  private static List<Path> filesOf(RunDescription run, Path source) {
    RunFolder folder = new RunFolder(source);
    Stream<Path> forks =
        run.cases().stream()
            .flatMap(
                each ->
                    each.contenders().stream().flatMap(id -> run.possibleForks(each, id).stream()))
            .filter(folder::holds)
            .sorted(Comparator.comparingInt(Fork::round))
            .flatMap(
                fork ->
                    fork.plannedCase().score() == Score.WAIT
                        ? Stream.of(folder.resultFile(fork), folder.waitLogFile(fork))
                        : Stream.of(folder.resultFile(fork)))
            // A symbolic link in somebody else's run folder could lead to a private file.
            .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS));
    return Stream.concat(Stream.of(folder.descriptionFile()), forks).toList();
  }

  private static String slashed(Path relative) {
    return relative.toString().replace(relative.getFileSystem().getSeparator(), "/");
  }
}
