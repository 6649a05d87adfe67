package dev.millrace.bench.result;

import dev.millrace.bench.run.RunDescription;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The facts about where results were measured, under names that both kinds of input share. */
public final class Environment {
  /** The fact that only a run folder has. */
  public static final String MACHINE = "Machine";

  private static final String JVM = "JVM";
  private static final String FLAGS = "JVM flags";

  private Environment() {}

  static Map<String, String> of(RunDescription run) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(MACHINE, run.machine().hardware());
    facts.put(JVM, run.machine().runtime());
    facts.put(FLAGS, String.join(" ", run.jvmFlags()));
    return facts;
  }

  static Map<String, String> of(List<JmhResult> results) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(JVM, distinct(results, JmhResult::runtime));
    facts.put(FLAGS, distinct(results, JmhResult::flags));
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  private static String distinct(List<JmhResult> results, Function<JmhResult, String> fact) {
    return results.stream()
        .map(fact)
        .filter(text -> !text.isEmpty())
        .distinct()
        .collect(Collectors.joining("; "));
  }
}
