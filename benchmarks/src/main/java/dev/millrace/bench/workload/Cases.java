package dev.millrace.bench.workload;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Finds the cases in the list that JMH writes at compile time, so workloads need no registry. */
public final class Cases {
  private Cases() {}

  /** Returns every case, in its declared order. */
  public static List<BenchmarkCase> all() {
    return entries()
        .sorted(Comparator.comparingInt(entry -> declaration(entry).order()))
        .map(entry -> BenchmarkCase.of(declaration(entry), entry.getUsername()))
        .toList();
  }

  /** Returns how many iterations a fork of this benchmark measures. */
  public static int measuredIterations(String benchmark) {
    return entries()
        .filter(entry -> entry.getUsername().equals(benchmark))
        .findFirst()
        .orElseThrow()
        .getMeasurementIterations()
        .orElse(1);
  }

  private static Stream<BenchmarkListEntry> entries() {
    return BenchmarkList.defaultList()
        .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
        .stream()
        // A plug-in's jar may bring benchmarks of its own.
        .filter(entry -> entry.getUserClassQName().startsWith(Cases.class.getPackageName()));
  }

  private static Case declaration(BenchmarkListEntry entry) {
    String benchmark = entry.getUsername();
    return Arrays.stream(load(entry.getUserClassQName()).getMethods())
        .filter(method -> benchmark.endsWith("." + method.getName()))
        .flatMap(method -> Stream.ofNullable(method.getAnnotation(Case.class)))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(benchmark + " has no @Case"));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("JMH lists a class that is missing: " + name, e);
    }
  }
}
