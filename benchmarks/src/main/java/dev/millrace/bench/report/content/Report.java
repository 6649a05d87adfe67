package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Results;
import dev.millrace.toolkit.page.Page;
import dev.millrace.toolkit.page.PageFolder;
import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a report together, and saves it. */
public final class Report {
  private Report() {}

  /**
   * Writes the report on these inputs, and returns its page.
   *
   * @param baseline what ratios are taken against, in each input that has it
   * @throws UnknownBaselineException if none has it
   */
  public static Path write(List<Results> results, Optional<String> baseline, Path out)
      throws IOException {
    PageFolder folder = new PageFolder(out);
    folder.requireFree();
    List<Input> inputs = Input.allOf(results, baseline);
    RawFiles raw = new RawFiles(inputs, out);
    try {
      folder.save(page(inputs, raw), raw.copies());
    } catch (LinkageError | InternalError noFonts) {
      throw new IOException(
          "charts need a JDK with AWT, and on Linux the packages fontconfig and freetype", noFonts);
    }
    return folder.index();
  }

  private static Page page(List<Input> inputs, RawFiles raw) throws IOException {
    List<Input> allRuns = inputs.stream().filter(Input::isRun).toList();
    Optional<History> history = History.of(allRuns);
    List<Input> runs = history.map(each -> each.detailed(allRuns)).orElse(allRuns);
    List<Input> files = inputs.stream().filter(input -> !input.isRun()).toList();
    List<Section> sections = new ArrayList<>();
    runs.forEach(run -> sections.addAll(GateSections.of(run)));
    history.ifPresent(each -> sections.addAll(HistorySections.of(each, allRuns, raw)));
    sections.addAll(onRuns(runs, raw));
    sections.addAll(JmhFileSections.sections(files));
    List<Input> shown =
        runs.size() == allRuns.size()
            ? inputs
            : Stream.concat(runs.stream(), files.stream()).toList();
    sections.addAll(
        part("How far to trust this", Section.Display.PART, Appendix.sections(shown, raw)));
    return new Page(runs.isEmpty() ? "JMH results" : "Thread pools compared", sections);
  }

  private static List<Section> onRuns(List<Input> runs, RawFiles raw) {
    if (runs.isEmpty()) {
      return List.of();
    }
    List<Section> sections =
        new ArrayList<>(
            nonEmpty(
                List.of(SummarySection.of(runs), DesignSection.of(runs), AnswerSection.of(runs))));
    sections.addAll(nonEmpty(List.of(LeadSection.of(runs), Headline.section(runs))));
    sections.addAll(part("Curves", Section.Display.PART, CurveSections.swept(runs)));
    sections.addAll(nonEmpty(Scorecard.sections(runs)));
    sections.addAll(nonEmpty(List.of(CaseSection.of(runs, raw), PairSection.of(runs))));
    List<Section> views = new ArrayList<>(List.of(RatioChart.everyCase(runs)));
    views.add(RatioMatrix.section(runs));
    views.addAll(CurveSections.standard(runs));
    views.add(QueueOrEngineSection.of(runs));
    sections.addAll(part("Other views", Section.Display.HTML_PART, views));
    return sections;
  }

  /** Returns the sections that have something to show, under a heading. */
  private static List<Section> part(String title, Section.Display display, List<Section> sections) {
    List<Section> part = new ArrayList<>(nonEmpty(sections));
    if (!part.isEmpty()) {
      part.add(0, new Section(title, display, List.of()));
    }
    return part;
  }

  private static List<Section> nonEmpty(List<Section> sections) {
    return sections.stream().filter(section -> !section.panels().isEmpty()).toList();
  }
}
