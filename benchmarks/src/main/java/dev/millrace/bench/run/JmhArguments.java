package dev.millrace.bench.run;

import dev.millrace.bench.workload.Shape;
import dev.millrace.bench.workload.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What JMH is told, to measure one fork. */
final class JmhArguments {

  /**
   * Flags for the JVMs that are not measured. They should start fast, and take little CPU from the
   * fork.
   */
  static final List<String> HELPER_JVM_FLAGS =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private JmhArguments() {}

  static List<String> of(Fork fork, List<String> options, List<String> jvmFlags) {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("-p", "contender=" + fork.contender()));
    // Without this, JMH drops a benchmark that throws and carries on as if it had not.
    arguments.addAll(List.of("-foe", "true"));
    arguments.add("^" + Pattern.quote(fork.plannedCase().benchmark()) + "$");
    List<String> flags = new ArrayList<>(jvmFlags);
    Variant variant = fork.plannedCase().variant();
    if (variant != null) {
      Shape shape = variant.shape();
      arguments.addAll(List.of("-t", "" + shape.submitters(), "-opi", "" + shape.burst()));
      variant.params().forEach((name, value) -> arguments.add(JmhHost.PARAM + name + "=" + value));
      fork.plannedCase().rowOf().ifPresent(any -> flags.addAll(shape.jvmFlags()));
    }
    // Given more than once, JMH takes each as it is, spaces included.
    flags.forEach(flag -> arguments.add("-jvmArgs=" + flag));
    return arguments;
  }
}
