package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Table;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.Entrant;
import dev.millrace.bench.run.Lineup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Workloads by contenders. Those who ran few cases get a table of their own, to keep it dense. */
final class Matrix {
  private static final int RIVALS_NAMED = 2;

  private Matrix() {}

  /** Adds the matrix of those who were entered in most cases, with the pool to pick. */
  static void addTo(Panel panel, Input input, List<Race> races) {
    List<String> ids = contenders(input, true);
    Table table = table(input, races, ids);
    table.head().add(1, Cell.words("Pick", "among all who ran it"));
    for (int row = 0; row < races.size(); row++) {
      table.rows().get(row).add(1, pick(races.get(row)));
    }
    panel.tables.add(table);
    panel.notes.add(explanation(input) + " " + Words.LEGEND + " " + Words.MARKS);
  }

  /** Returns the matrix of the rest, on the cases that any of them ran. */
  static Optional<Panel> ofGuests(Input input) {
    List<String> ids = contenders(input, false);
    List<Race> races =
        Race.allOf(input).stream()
            .filter(race -> ids.stream().anyMatch(id -> race.row(id).isPresent()))
            .toList();
    if (races.isEmpty()) {
      return Optional.empty();
    }
    Table table = new Table(new ArrayList<>(List.of(Cell.of("Contender"))));
    races.forEach(race -> table.head().add(Cell.of(race.label().replace(".", ". "))));
    for (String id : ids) {
      table
          .rows()
          .add(
              Stream.concat(
                      Stream.of(Cell.of(input.marked(id))),
                      races.stream().map(race -> race.cell(id)))
                  .toList());
    }
    Panel panel = input.panel();
    panel.lead.add("These ran only some cases. " + explanation(input));
    panel.tables.add(table);
    return Optional.of(panel);
  }

  private static String explanation(Input input) {
    String baseline = input.baseline().name();
    return input.run().contender(baseline).isPresent()
        ? "Each ratio is how many times better a pool is than " + baseline + "."
        : "There are no ratios, since " + baseline + " was not entered.";
  }

  private static Table table(Input input, List<Race> races, List<String> ids) {
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Workload", ""))));
    for (String id : ids) {
      table
          .head()
          .add(Cell.of(input.marked(id), id.equals(input.baseline().name()) ? "baseline" : ""));
    }
    for (Race race : races) {
      List<Cell> row = new ArrayList<>(List.of(race.title()));
      ids.forEach(id -> row.add(race.cell(id)));
      table.rows().add(row);
    }
    return table;
  }

  private static List<String> contenders(Input input, boolean regular) {
    return input.run().contenders().stream()
        .map(Entrant::id)
        .filter(id -> input.isGeneral(id) && isRegular(input, id) == regular)
        .toList();
  }

  private static boolean isRegular(Input input, String id) {
    List<Lineup> cases = input.run().cases().stream().filter(Lineup::general).toList();
    long chosen =
        cases.stream()
            .filter(each -> each.contenders().contains(id) || each.unable().containsKey(id))
            .count();
    return 2 * chosen > cases.size() || id.equals(input.baseline().name());
  }

  /** Names the best estimate, and with it whoever is not shown to be worse. */
  static Cell pick(Race race) {
    List<Row> ranking =
        race.ranking(
            Role.SUBJECT,
            Role.BASELINE,
            Role.PEER,
            Role.PLUGIN,
            Role.QUEUE_VARIANT,
            Role.ENGINE_VARIANT);
    if (!race.ranked() || ranking.size() < 2) {
      return Cell.words(Words.ABSENT, "not ranked");
    }
    Row leader = ranking.get(0);
    List<String> rivals = new ArrayList<>();
    for (Row other : ranking.subList(1, ranking.size())) {
      Optional<Verdict> verdict = leader.over(other, race.metric()).flatMap(Ratio::verdict);
      if (verdict.isEmpty()) {
        return Cell.words(Words.ABSENT, "no verdict");
      }
      if (verdict.get() != Verdict.FASTER) {
        rivals.add(other.member());
      }
    }
    if (rivals.size() == ranking.size() - 1) {
      return Cell.words("any", "none is shown to be worse");
    }
    return Cell.words(
        leader.member(),
        rivals.isEmpty() ? "ahead of every other" : "or " + Names.some(rivals, RIVALS_NAMED));
  }
}
