package dev.millrace.bench.workload;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Finds the cases in the lists that JMH writes at compile time, so workloads need no registry. */
public final class Cases {
  private Cases() {}

  /**
   * Returns every case for this JVM's cores, in its declared order. Those of plug-ins come last.
   *
   * @throws IllegalArgumentException with a line for the user, if a plug-in's case is ill-formed
   */
  public static List<BenchmarkCase> all() {
    return all(StandardSpec.CORES);
  }

  /** Returns them for so many cores. */
  public static List<BenchmarkCase> all(int cores) {
    List<DeclaredCase> declared =
        entries()
            .flatMap(
                entry ->
                    declarationOf(entry.getUsername())
                        .map(each -> new DeclaredCase(each, entry))
                        .stream())
            .sorted(Comparator.comparingInt(DeclaredCase::order))
            .toList();
    Map<String, String> benchmarks = new HashMap<>();
    for (DeclaredCase each : declared) {
      each.requireValid(benchmarks);
    }
    return declared.stream().flatMap(each -> each.rows(cores).stream()).toList();
  }

  /**
   * Returns how many iterations a fork measures. A plug-in is not loaded here, so it gets the usual
   * number.
   */
  public static int measuredIterations(String benchmark) {
    return entries()
        .filter(entry -> entry.getUsername().equals(benchmark))
        .findFirst()
        .map(entry -> entry.getMeasurementIterations().orElse(1))
        .orElse(SteadyStateWorkload.TURNS);
  }

  /** Returns the case that a fork runs. */
  static Case declarationOf(BenchmarkParams benchmark) {
    return declarationOf(benchmark.getBenchmark())
        .orElseThrow(() -> new IllegalStateException(benchmark.getBenchmark() + " has no @Case"));
  }

  private static Stream<BenchmarkListEntry> entries() {
    return BenchmarkList.defaultList()
        .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
        .stream();
  }

  /** A plug-in's jar may also bring benchmarks that are no cases. */
  private static Optional<Case> declarationOf(String benchmark) {
    int dot = benchmark.lastIndexOf('.');
    try {
      return load(benchmark.substring(0, dot)).stream()
          .flatMap(type -> Arrays.stream(type.getMethods()))
          .filter(method -> method.getName().equals(benchmark.substring(dot + 1)))
          .flatMap(method -> Stream.ofNullable(method.getAnnotation(Case.class)))
          .findFirst();
    } catch (LinkageError e) {
      throw new IllegalArgumentException("The workload " + benchmark + " failed to load: " + e, e);
    }
  }

  /** JMH writes a nested class's name with dots alone. */
  private static Optional<Class<?>> load(String name) {
    try {
      return Optional.of(Class.forName(name, false, Cases.class.getClassLoader()));
    } catch (ClassNotFoundException e) {
      return name.contains(".")
          ? load(name.replaceFirst("\\.(?=[^.]*$)", "\\$"))
          : Optional.empty();
    }
  }
}
