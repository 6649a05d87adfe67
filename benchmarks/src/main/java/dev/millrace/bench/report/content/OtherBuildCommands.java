package dev.millrace.bench.report.content;

import dev.millrace.bench.result.OtherBuild;
import dev.millrace.bench.run.Build;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.toolkit.page.Panel;
import java.util.List;
import java.util.Objects;

/** What repeating {@code run --against} needs besides: the other build's jar. */
final class OtherBuildCommands {
  private static final String CHECKOUT = "../millrace-old";
  private static final String JAR = "old.jar";

  private OtherBuildCommands() {}

  /** Says how to get the jar, and adds the options that name it. */
  static void addTo(Panel panel, RunDescription own, OtherBuild other, List<String> options) {
    RunDescription old = other.results().run().orElseThrow();
    Build build = old.build();
    String commit = build.commit();
    // Readers paste the command, and the commit comes from a file.
    if (commit != null && commit.matches("[0-9a-f]{7,64}")) {
      panel.lead.add(
          "The other build was of commit "
              + commit
              + (Objects.equals(build.dirty(), true)
                  ? ", with uncommitted changes, which these commands do not restore."
                  : "."));
      // In a linked work tree, an earlier build would record the main checkout's commit.
      panel.commands.add("git clone . " + CHECKOUT);
      panel.commands.add("git -C " + CHECKOUT + " checkout --detach " + commit);
      panel.commands.add("(cd " + CHECKOUT + " && " + RepeatCommand.BUILD + ")");
      panel.commands.add("cp " + CHECKOUT + "/benchmarks/target/benchmarks.jar " + JAR);
    } else {
      panel.lead.add("The other build recorded no commit. Copy its jar there, as " + JAR + ".");
    }
    // The lists differ only where each build chose its own pools. Naming ours would hide a lost
    // one.
    int named = options.indexOf("--contenders");
    if (named >= 0 && !own.selection().contenders().equals(old.selection().contenders())) {
      options.subList(named, named + 2).clear();
    }
    options.addAll(List.of("--against", JAR));
    if (other.allowMissing()) {
      options.add("--allow-missing");
    }
  }
}
