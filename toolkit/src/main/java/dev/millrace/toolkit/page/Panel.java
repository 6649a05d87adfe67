package dev.millrace.toolkit.page;

import dev.millrace.toolkit.chart.Chart;
import java.util.ArrayList;
import java.util.List;

/** What a section shows of one input. The parts appear in the order of these fields. */
public final class Panel {
  /** Empty if the section has only one input. */
  public final String heading;

  /** What a reader must know before all else. */
  public final List<Finding> warnings = new ArrayList<>();

  /** Paragraphs. */
  public final List<String> lead = new ArrayList<>();

  /** Items of a list that sums up what follows. */
  public final List<Finding> findings = new ArrayList<>();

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

  /** Gives the charts of each quantity one scale, over all these panels. */
  static void shareScales(List<Panel> panels) {
    List<Chart> all = panels.stream().flatMap(panel -> panel.charts.stream()).toList();
    panels.forEach(panel -> panel.charts.replaceAll(chart -> chart.beside(all)));
  }
}
