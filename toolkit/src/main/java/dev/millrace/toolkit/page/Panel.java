package dev.millrace.toolkit.page;

import dev.millrace.toolkit.chart.Chart;
import java.util.ArrayList;
import java.util.List;

/** What a section shows of one input. The parts appear in the order of these fields. */
public final class Panel {
  /** Empty if the section has only one input. */
  public final String heading;

  /** Paragraphs. */
  public final List<String> lead = new ArrayList<>();

  /** Items of a list that sums up what follows. Each has a term, and a note on it. */
  public final List<Cell> findings = new ArrayList<>();

  /** Shown beside the tables. */
  public final List<Chart> charts = new ArrayList<>();

  /** Each scrolls sideways, if it must. */
  public final List<Table> tables = new ArrayList<>();

  /** Only the HTML has them. */
  public final List<PairPicker> pickers = new ArrayList<>();

  /** Items of a list. */
  public final List<String> points = new ArrayList<>();

  /** Paragraphs in small print. */
  public final List<String> notes = new ArrayList<>();

  /** Lines for a shell. Markdown cannot escape them, so each must begin with a word of ours. */
  public final List<String> commands = new ArrayList<>();

  /** Lists of files. */
  public final List<Links> links = new ArrayList<>();

  /** Begins an empty panel. */
  public Panel(String heading) {
    this.heading = heading;
  }
}
