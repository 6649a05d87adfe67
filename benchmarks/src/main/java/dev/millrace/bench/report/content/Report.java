package dev.millrace.bench.report.content;

import dev.millrace.bench.report.page.Page;
import dev.millrace.bench.report.page.PageFolder;
import dev.millrace.bench.report.page.Section;
import dev.millrace.bench.result.Results;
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
    folder.save(page(inputs, raw), raw.copies());
    return folder.index();
  }

  private static Page page(List<Input> inputs, RawFiles raw) throws IOException {
    List<Input> runs = inputs.stream().filter(Input::isRun).toList();
    List<Input> files = inputs.stream().filter(input -> !input.isRun()).toList();
    List<Section> sections = new ArrayList<>();
    try {
      sections.addAll(Overview.sections(runs));
      sections.addAll(part("Each workload", CaseSections.sections(runs)));
      sections.addAll(part("As the work changes", SweepSections.sections(runs)));
      sections.addAll(QueueOrEngineSection.sections(runs));
      sections.addAll(JmhFileSections.sections(files));
    } catch (LinkageError | InternalError noFonts) {
      throw new IOException(
          "charts need a JDK with AWT, and on Linux the packages fontconfig and freetype", noFonts);
    }
    sections.addAll(part("How far to trust this", Appendix.sections(inputs, raw)));
    sections.removeIf(section -> section.panels().isEmpty() && !section.major());
    return new Page(runs.isEmpty() ? "JMH results" : "Thread pools compared", sections);
  }

  private static List<Section> part(String title, List<Section> sections) {
    return sections.isEmpty()
        ? sections
        : Stream.concat(Stream.of(new Section(title, true, List.of())), sections.stream()).toList();
  }
}
