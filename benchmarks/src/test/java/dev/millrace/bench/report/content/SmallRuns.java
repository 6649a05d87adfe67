package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs of a few pools on a few cases, and the text of the sections on them. Nothing is drawn. */
final class SmallRuns {
  private SmallRuns() {}

  /** Saves and reads a run of three rounds. The lists are as a user types them. */
  static Results of(Path folder, String cases, String pools, ToDoubleFunction<Fork> nanos)
      throws IOException {
    return of(
        folder,
        new Selection(Preset.FULL, List.of(cases.split(",")), List.of(pools.split(","))),
        nanos);
  }

  static Results of(Path folder, Selection selection, ToDoubleFunction<Fork> nanos)
      throws IOException {
    Path run = Files.createTempDirectory(folder, "run");
    return Results.read(
        Runs.fill(Runs.begin(run, Runs.catalogue(17, 2), selection, 3), nanos).path());
  }

  /** Gives each fork the time of its "CASE POOL", or else of its pool, or else 1,000 ns. */
  static ToDoubleFunction<Fork> times(Map<String, Integer> nanos) {
    return fork ->
        nanos.getOrDefault(
            fork.plannedCase().id() + " " + fork.contender(),
            nanos.getOrDefault(fork.contender(), 1_000));
  }

  static List<Input> inputs(Results... runs) {
    return Input.allOf(List.of(runs), Optional.empty());
  }

  /** Returns a finding, with each link as [text](target). */
  static String text(Finding finding) {
    return finding.term()
        + ": "
        + finding.phrases().stream().map(SmallRuns::text).collect(Collectors.joining(" "));
  }

  static String text(Cell cell) {
    return cell.parts().stream()
        .flatMap(
            part ->
                Stream.of(
                    part.target().isEmpty()
                        ? part.text()
                        : "[" + part.text() + "](" + part.target() + ")",
                    part.note()))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" / "));
  }

  static List<String> findings(Section section) {
    return section.panels().stream()
        .flatMap(panel -> panel.findings.stream())
        .map(SmallRuns::text)
        .toList();
  }

  /** Returns the rows of a section's tables, without their heads. */
  static List<String> rows(Section section) {
    return section.panels().stream()
        .flatMap(panel -> panel.tables.stream())
        .flatMap(table -> table.rows().stream())
        .map(row -> row.stream().map(SmallRuns::text).collect(Collectors.joining(" | ")))
        .toList();
  }
}
