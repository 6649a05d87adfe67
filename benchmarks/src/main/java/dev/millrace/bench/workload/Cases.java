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

  /** Returns every case, ordered by id. */
  public static List<BenchmarkCase> all() {
    return BenchmarkList.defaultList()
        .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
        .stream()
        .map(Cases::describe)
        .sorted(Comparator.comparing(BenchmarkCase::id))
        .toList();
  }

  private static BenchmarkCase describe(BenchmarkListEntry entry) {
    String benchmark = entry.getUsername();
    Case declared =
        Arrays.stream(load(entry.getUserClassQName()).getMethods())
            .filter(method -> benchmark.endsWith("." + method.getName()))
            .flatMap(method -> Stream.ofNullable(method.getAnnotation(Case.class)))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(benchmark + " has no @Case"));
    return new BenchmarkCase(
        declared.id(),
        benchmark,
        declared.about(),
        declared.quick(),
        declared.noiseControl(),
        declared.timed());
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("JMH lists a class that is missing: " + name, e);
    }
  }
}
