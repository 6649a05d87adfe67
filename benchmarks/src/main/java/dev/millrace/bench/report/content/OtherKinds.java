package dev.millrace.bench.report.content;

import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.report.page.Table;
import dev.millrace.bench.result.Row;
import java.util.List;
import java.util.Optional;

/** The cases for special kinds of pool. Each has its own rivals, so they make no matrix. */
final class OtherKinds {
  private OtherKinds() {}

  static List<Section> sections(List<Input> runs) {
    return List.of(
        new Section(
            "Other kinds of pool",
            false,
            runs.stream().flatMap(run -> panel(run).stream()).toList()));
  }

  private static Optional<Panel> panel(Input input) {
    List<Race> races = Race.allOf(input).stream().filter(race -> !race.lineup().general()).toList();
    if (races.isEmpty()) {
      return Optional.empty();
    }
    Table table =
        new Table(
            List.of(
                Cell.words("Workload", ""),
                Cell.words("Pick", "among all who ran it"),
                Cell.of("Millrace"),
                Cell.of("Over the baseline"),
                Cell.of("Over the best peer")));
    races.forEach(race -> table.rows().add(row(race)));
    Panel panel = input.panel();
    Tally.over(races, race -> race.subject().flatMap(race::overBaseline))
        .ifPresent(
            tally -> panel.lead.add("Millrace against each case's own baseline: " + tally + "."));
    panel.tables.add(table);
    return Optional.of(panel);
  }

  private static List<Cell> row(Race race) {
    Optional<Row> subject = race.subject();
    return List.of(
        race.title(),
        Matrix.pick(race),
        subject
            .map(row -> Cell.of(Words.figure(race.sample(row)), row.member()))
            .orElse(Cell.of(Words.ABSENT)),
        against(race, subject.flatMap(race.input().baseline()::of)),
        against(race, race.bestPeer()));
  }

  private static Cell against(Race race, Optional<Row> other) {
    if (other.isEmpty() || other.get().sample(race.metric()).isEmpty()) {
      return Cell.of(Words.ABSENT);
    }
    Row rival = other.get();
    Cell cell =
        race.subject()
            .filter(subject -> race.ranked() && !subject.equals(rival))
            .flatMap(subject -> subject.over(rival, race.metric()))
            .map(ratio -> Words.brief(ratio, race.metric()))
            .orElse(Cell.of(Words.figure(race.sample(rival))));
    String verdict = cell.note().isEmpty() ? "" : cell.note() + ", over ";
    return new Cell(cell.text(), verdict + rival.member(), cell.style(), "");
  }
}
