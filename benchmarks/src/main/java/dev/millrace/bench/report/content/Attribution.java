package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.page.Cell;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.report.page.Table;
import dev.millrace.bench.result.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the queue gives and what the engine gives, from the pools that have only one of them. */
final class Attribution {
  private Attribution() {}

  /**
   * One part put in, and the same pool without it.
   *
   * @param part which of Millrace's parts it has
   */
  private record Swap(String part, String with, String without) {
    Optional<Ratio> in(Race race) {
      return race.row(with)
          .filter(any -> race.ranked())
          .flatMap(row -> race.row(without).flatMap(other -> row.over(other, race.metric())));
    }

    String pair() {
      return with + " over " + without;
    }
  }

  static List<Section> sections(List<Input> runs) {
    List<Panel> panels = runs.stream().flatMap(run -> panel(run).stream()).toList();
    return panels.isEmpty() ? List.of() : List.of(new Section("Queue or engine", true, panels));
  }

  private static Optional<Panel> panel(Input input) {
    String baseline = input.run().baseline();
    List<Swap> swaps = new ArrayList<>();
    input
        .playing(Role.QUEUE_VARIANT)
        .forEach(id -> swaps.add(new Swap("Queue alone", id, baseline)));
    // The JDK's engine over the same queue has the same name, but for its first word.
    input
        .playing(Role.ENGINE_VARIANT)
        .forEach(id -> swaps.add(new Swap("Engine alone", id, id.replaceFirst("^[^-]*", "jdk"))));
    List<Race> races =
        Race.allOf(input).stream()
            .filter(race -> swaps.stream().anyMatch(swap -> swap.in(race).isPresent()))
            .toList();
    if (races.isEmpty()) {
      return Optional.empty();
    }
    input.playingInGeneral(Role.SUBJECT).forEach(id -> swaps.add(new Swap("Both", id, baseline)));

    Panel panel = input.panel();
    panel.lead.add(
        "Each column puts a part of Millrace into the JDK's pool, and changes no other.");
    Table table = new Table(new ArrayList<>(List.of(Cell.words("Workload", ""))));
    for (Swap swap : swaps) {
      table.head().add(Cell.of(swap.part(), swap.pair()));
      Tally.over(races, swap::in)
          .ifPresent(
              tally -> panel.points.add(swap.part() + " (" + swap.pair() + "): " + tally + "."));
    }
    races.forEach(race -> table.rows().add(row(race, swaps)));
    panel.tables.add(table);
    return Optional.of(panel);
  }

  private static List<Cell> row(Race race, List<Swap> swaps) {
    List<Cell> row = new ArrayList<>(List.of(race.title()));
    for (Swap swap : swaps) {
      row.add(
          swap.in(race)
              .map(ratio -> Words.full(ratio, race.metric()))
              .orElse(Cell.of(Words.ABSENT)));
    }
    return row;
  }
}
