package dev.millrace.bench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What JMH is told, to measure one fork. */
final class JmhArguments {
  /** A fixed heap, touched in advance, keeps resizing and page faults out of the scores. */
  static final List<String> JVM_FLAGS =
      List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC");

  /**
   * Flags for the JVMs that are not measured. They should start fast, and take little CPU from the
   * fork.
   */
  static final List<String> HELPER_JVM_FLAGS =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private JmhArguments() {}

  static List<String> of(Fork fork, List<String> options) {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("-p", "contender=" + fork.contender()));
    // Without this, JMH drops a benchmark that throws and carries on as if it had not.
    arguments.addAll(List.of("-foe", "true"));
    arguments.add("^" + Pattern.quote(fork.plannedCase().benchmark()) + "$");
    arguments.add("-jvmArgs=" + String.join(" ", JVM_FLAGS));
    return arguments;
  }
}
