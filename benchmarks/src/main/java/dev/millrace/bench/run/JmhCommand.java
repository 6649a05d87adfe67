package dev.millrace.bench.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The command line that has JMH measure one fork. */
final class JmhCommand {
  /** A fixed heap, touched in advance, keeps resizing and page faults out of the scores. */
  static final List<String> JVM_FLAGS =
      List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC");

  /** JMH's own JVM only watches: it should start fast, and compile little beside the fork. */
  private static final List<String> WATCHER_FLAGS =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private JmhCommand() {}

  static List<String> of(Preset preset, Fork fork, Path scratch, Path resultFile) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(preset.measures() ? WATCHER_FLAGS : JVM_FLAGS);
    command.add("-Djava.io.tmpdir=" + scratch);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), "org.openjdk.jmh.Main"));
    command.addAll(arguments(preset, fork));
    command.addAll(List.of("-rf", "json", "-rff", resultFile.toString()));
    return command;
  }

  static List<String> arguments(Preset preset, Fork fork) {
    List<String> arguments = new ArrayList<>(preset.jmhOptions());
    arguments.addAll(List.of("-p", "contender=" + fork.contender()));
    // Without this, JMH drops a benchmark that throws and exits with 0.
    arguments.addAll(List.of("-foe", "true"));
    arguments.add("^" + Pattern.quote(fork.lineup().benchmark()) + "$");
    arguments.add("-jvmArgs=" + String.join(" ", JVM_FLAGS));
    return arguments;
  }
}
