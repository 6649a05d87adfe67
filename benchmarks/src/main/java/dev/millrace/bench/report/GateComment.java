package dev.millrace.bench.report;

import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.Pairing;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Unjudged;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Markdown;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A gate's outcome as a comment on a pull request. It is ASCII, so a character is a byte. */
public final class GateComment {
  /** GitHub refuses a comment of over 65,536 characters. The rest is for the parts' frames. */
  private static final int ROOM = 60_000;

  /** The most that a folded part takes, so that it leaves room for those after it. */
  private static final int ROOM_FOR_A_FOLD = 25_000;

  private static final int LONGEST_TEXT = 300;

  private static final String TABLE_HEAD =
      row(ComparisonTable.HEAD) + "|---|--:|--:|--:|--:|--:|---|\n";

  private final StringBuilder text = new StringBuilder();

  private GateComment() {}

  /** Returns GitHub's Markdown. Rows that do not fit are counted, and the worst are kept. */
  public static String of(Gate gate) {
    return new GateComment().write(gate);
  }

  private String write(Gate gate) {
    text.append("### ").append(escaped(GateText.headline(gate))).append("\n\n");
    GateText.conclusion(gate).forEach(line -> text.append(escaped(line)).append("\n\n"));
    List<Gate.Entry> losses = GateText.losses(gate);
    if (!losses.isEmpty()) {
      text.append(TABLE_HEAD);
      addLines(losses, GateComment::row, ROOM);
    }
    Pairing pairing = gate.comparison().pairing();
    foldList("Warnings", GateText.warnings(gate));
    foldList("Only in old", pairing.onlyOld().stream().map(Row::label).toList());
    fold(
        losses.isEmpty() ? "All rows" : "Other rows",
        TABLE_HEAD,
        GateText.others(gate),
        GateComment::row);
    foldList("Not judged", gate.unjudged().stream().map(Unjudged::describe).toList());
    foldList("Only in new", pairing.onlyNew().stream().map(Row::label).toList());
    foldList("Notes", GateText.notes(gate));
    if (!gate.entries().isEmpty()) {
      text.append(GateText.RATIO).append('\n');
    }
    return text.toString();
  }

  private void foldList(String title, List<String> items) {
    fold(title, "", items, item -> "- " + escaped(item) + "\n");
  }

  private <T> void fold(String title, String head, List<T> items, Function<T, String> line) {
    if (!items.isEmpty()) {
      text.append("<details><summary>" + title + " (" + items.size() + ")</summary>\n\n" + head);
      addLines(items, line, Math.min(ROOM, text.length() + ROOM_FOR_A_FOLD));
      text.append("</details>\n\n");
    }
  }

  private <T> void addLines(List<T> items, Function<T, String> line, int end) {
    for (int shown = 0; shown < items.size(); shown++) {
      String next = line.apply(items.get(shown));
      if (text.length() + next.length() > end) {
        text.append("\nLeft out for lack of room: " + (items.size() - shown) + ".")
            .append(" `compare --format json` has them all.\n");
        break;
      }
      text.append(next);
    }
    text.append('\n');
  }

  private static String row(Gate.Entry entry) {
    return row(ComparisonTable.cells(entry));
  }

  private static String row(List<String> cells) {
    return cells.stream()
        .map(GateComment::escaped)
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String escaped(String text) {
    return Markdown.escapeForComment(Text.shortened(text, LONGEST_TEXT));
  }
}
