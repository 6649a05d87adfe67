package dev.millrace.bench.report.content;

import dev.millrace.bench.run.Build;
import dev.millrace.bench.run.ForkFlags;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.Sampling;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.sampling.PrecisionReport;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Panel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The commands that measure a run again. */
final class RepeatCommand {
  static final String BUILD = "mvn -q -pl benchmarks -am package -DskipTests";
  private static final String RUN = "java -jar benchmarks/target/benchmarks.jar run";
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.,:=+-]+");

  private RepeatCommand() {}

  static void addTo(Input input, Panel panel) {
    RunDescription run = input.run();
    Build build = run.build();
    panel.lead.add(
        ("Run these at the top of a checkout of Millrace, with " + Input.javaOf(run.machine()))
            + " on the path."
            + (build.plugins().isEmpty() ? "" : " Copy the plug-ins' jars into that folder first.")
            + (build.commit() == null ? "" : " The run was of commit " + build.commit())
            + (Objects.equals(build.dirty(), true) ? ", with uncommitted changes" : "")
            + (build.commit() == null ? "" : "."));
    List<String> words = options(run);
    input
        .results()
        .against()
        .ifPresent(other -> OtherBuildCommands.addTo(panel, run, other, words));
    String options = words.stream().map(RepeatCommand::quoted).collect(Collectors.joining(" "));
    panel.commands.add(BUILD);
    panel.commands.add(Text.plain(RUN + " " + options));
  }

  private static List<String> options(RunDescription run) {
    Selection selection = run.selection();
    List<String> words = new ArrayList<>(List.of("--preset", selection.preset().toString()));
    Sampling sampling = run.sampling();
    if (sampling == null) {
      words.addAll(List.of("--rounds", String.valueOf(run.rounds())));
    } else {
      String precision = PrecisionReport.percent(sampling.precision()).replace("%", "");
      BigDecimal seconds = BigDecimal.valueOf(sampling.budgetMillis(), 3).stripTrailingZeros();
      words.addAll(List.of("--precision", precision, "--budget", seconds.toPlainString() + "s"));
    }
    if (!selection.workloads().isEmpty()) {
      words.addAll(List.of("--workloads", String.join(",", selection.workloads())));
    }
    if (!selection.contenders().isEmpty()) {
      words.addAll(List.of("--contenders", String.join(",", selection.contenders())));
    }
    selection.sweeps().forEach(sweep -> words.addAll(List.of("--sweep", sweep)));
    for (String flag : ForkFlags.usersIn(run.jvmFlags())) {
      words.add("--jvm-args=" + (flag.contains(" ") ? '"' + flag + '"' : flag));
    }
    run.build().plugins().forEach(plugin -> words.addAll(List.of("--plugin", plugin)));
    return words;
  }

  /** Readers paste the command, and its words come from a file. */
  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
