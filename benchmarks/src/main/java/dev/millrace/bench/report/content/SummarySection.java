package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.run.ForkFlags;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import java.util.List;

/** The first screen of a report on runs: what each run found, and what may have spoilt it. */
final class SummarySection {
  private SummarySection() {}

  static Section of(List<Input> runs) {
    return new Section("In short", Section.Display.PART, Input.panels(runs, SummarySection::fill));
  }

  private static void fill(Input input, Panel panel) {
    Appendix.warning(input).ifPresent(panel.warnings::add);
    DesignSection.finding(input).ifPresent(panel.findings::add);
    panel.findings.addAll(new LeadSection(input).findings());
    Scorecard.of(input).finding().ifPresent(panel.findings::add);
    if (!input.run().selection().preset().measures()) {
      panel.lead.add("This is a smoke run: it shows what works, and has no figures.");
    } else if (panel.findings.isEmpty()) {
      panel.lead.add("This run has too few pools or cases for a summary.");
    }
    boolean options =
        input.run().cases().stream().anyMatch(each -> each.family().equals(Family.EQUIPPED));
    panel.notes.add((options ? Headline.BY_HAND + " " : "") + origin(input.run()));
  }

  private static String origin(RunDescription run) {
    List<String> flags = ForkFlags.usersIn(run.jvmFlags());
    return "Measured on %s; other machines may differ. %s. %s, begun %s."
        .formatted(
            run.machine().hardware(),
            run.machine().runtime() + (flags.isEmpty() ? "" : " with " + String.join(" ", flags)),
            MethodSection.rounds(run),
            run.date().replaceFirst("T.*", ""));
  }
}
