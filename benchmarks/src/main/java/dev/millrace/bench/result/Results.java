package dev.millrace.bench.result;

import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.RunArchive;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * Everything in one input: a run, in a folder or an archive, or a file of JMH's JSON.
 *
 * @param source where it was read from
 * @param run its description, if it is a run
 * @param environment what is known of where it was measured, by the name of each fact
 * @param rows its figures; a contender that failed a case has no row there
 * @param missing a row without figures for each contender that failed a case, or never began it
 * @param services the timelines of each service case that has any
 * @param finished the forks of a run that have a result file
 * @param against the old side, if it is a run with {@code --against}
 */
public record Results(
    Path source,
    Optional<RunDescription> run,
    Map<String, String> environment,
    List<Row> rows,
    List<Row> missing,
    List<ServiceResult> services,
    Set<Fork> finished,
    Optional<OtherBuild> against) {

  Results(
      Path source,
      Optional<RunDescription> run,
      Map<String, String> environment,
      List<Row> rows,
      List<Row> missing,
      List<ServiceResult> services,
      Set<Fork> finished) {
    this(source, run, environment, rows, missing, services, finished, Optional.empty());
  }

  /**
   * Reads an input. A run folder need not be finished.
   *
   * @throws BadFileException if it is missing, damaged or something else
   */
  public static Results read(Path input) throws IOException {
    if (RunArchive.isArchive(input)) {
      return new RunArchive(input).read(folder -> readRun(folder, input, input));
    }
    if (Files.isDirectory(input)) {
      RunFolder folder = new RunFolder(input);
      return readRun(folder, input, folder.against().path());
    }
    if (FilenameUtils.isExtension(input.toString(), "tar", "gz", "tgz")) {
      throw new BadFileException(input, "only zip archives are read; unpack this one first");
    }
    return JmhFileReader.read(input);
  }

  private static Results readRun(RunFolder folder, Path source, Path otherSource)
      throws IOException {
    Results own = RunReader.read(folder, source);
    return new Results(
        source,
        own.run,
        own.environment,
        own.rows,
        own.missing,
        own.services,
        own.finished,
        OtherBuild.read(folder, otherSource));
  }

  /** Returns everything that should have been measured, whether it has figures or not. */
  public List<Row> planned() {
    return Stream.concat(rows.stream(), missing.stream()).toList();
  }

  /** Returns a contender's row on a case. */
  public Optional<Row> row(String group, String member) {
    return rows.stream()
        .filter(row -> row.group().equals(group) && row.member().equals(member))
        .findFirst();
  }

  /** Returns the row of the fastest contender on a case that counts as a peer. */
  public Optional<Row> bestPeer(String group) {
    return run.flatMap(
        described ->
            described
                .caseNamed(group)
                .flatMap(plannedCase -> Ranking.bestPeer(rowsOf(group), described, plannedCase)));
  }

  /** Returns the rows of a case. */
  public List<Row> rowsOf(String group) {
    return rows.stream().filter(row -> row.group().equals(group)).toList();
  }
}
