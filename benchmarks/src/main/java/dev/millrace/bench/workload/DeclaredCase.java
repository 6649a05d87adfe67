package dev.millrace.bench.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.runner.BenchmarkListEntry;

/**
 * A benchmark method as its annotations declare it. It gives a row for each combination of its
 * {@code @Param} values.
 *
 * @param declared what the suite's annotation says
 * @param entry what JMH's say
 */
record DeclaredCase(Case declared, BenchmarkListEntry entry) {
  static final int MAX_ROWS = 200;

  private static final String CONTENDER = "contender";
  private static final Pattern ID =
      Pattern.compile("[A-Za-z][A-Za-z0-9-]{0,19}\\.[A-Za-z0-9-]{1,20}");

  /** What the parameters may add to an id. Ids become file names, and a sweep adds more. */
  private static final int LONGEST_SUFFIX = 60;

  int order() {
    return declared.order();
  }

  /** Checks what a plug-in could get wrong, given the benchmark of each id so far. */
  void requireValid(Map<String, String> benchmarks) {
    String id = declared.id();
    require(
        ID.matcher(id).matches(),
        "has the id '"
            + id
            + "': write workload.variant, each of up to 20 letters, digits and hyphens");
    // Some file systems ignore case.
    String other = benchmarks.put(id.toLowerCase(Locale.ROOT), entry.getUsername());
    require(!entry.getUsername().equals(other), "has several modes, and a case has one");
    require(other == null, "has the id '" + id + "', which is already taken");
    require(entry.getMode() != Mode.All, "has several modes, and a case has one");
    require(allParams().containsKey(CONTENDER), "needs a parameter of the type Submitter");
    double rows = params().values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    require(rows <= MAX_ROWS, "has more than " + MAX_ROWS + " combinations of @Param values");
  }

  List<BenchmarkCase> rows(int cores) {
    List<BenchmarkCase> rows = List.of(withoutParams(cores));
    Map<String, List<String>> params = params();
    for (Map.Entry<String, List<String>> param : params.entrySet()) {
      List<String> parts =
          idParts(param.getKey(), param.getValue(), LONGEST_SUFFIX / params.size());
      List<BenchmarkCase> more = new ArrayList<>();
      for (BenchmarkCase row : rows) {
        for (int i = 0; i < parts.size(); i++) {
          more.add(row.withParam(param.getKey(), param.getValue().get(i), parts.get(i)));
        }
      }
      rows = more;
    }
    return rows;
  }

  /**
   * Returns {@code name-value} for each value, or numbers them if that would not name a file well.
   */
  private static List<String> idParts(String name, List<String> values, int longest) {
    List<String> parts = values.stream().map(value -> name + "-" + value).toList();
    boolean fit =
        parts.stream().allMatch(part -> part.length() < longest && part.matches("[A-Za-z0-9.-]+"))
            && parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).distinct().count()
                == parts.size();
    return fit
        ? parts
        : IntStream.rangeClosed(1, parts.size()).mapToObj(number -> "no" + number).toList();
  }

  private BenchmarkCase withoutParams(int cores) {
    int threads = entry.getThreads().orElse(1);
    Shape shape =
        Shape.of(
            declared,
            threads == Threads.MAX ? cores : threads,
            entry.getOperationsPerInvocation().orElse(1),
            cores);
    boolean builtIn = BenchmarkCase.isBuiltIn(entry.getUsername());
    return new BenchmarkCase(
        declared.id(),
        entry.getUsername(),
        declared.family(),
        declared.about(),
        declared.score(),
        List.of(declared.needs()),
        builtIn ? declared.reach() : Reach.QUICK,
        List.of(declared.guests()),
        List.of(declared.tooSlow()),
        List.of(declared.sweeps()),
        declared.millis(),
        declared.iterationsPerTurn(),
        // Earlier builds gave a wide case 64 workers on any machine.
        declared.revision() + (declared.wide() && Shape.widens(cores) ? 1 : 0),
        declared.onlyIfNamed(),
        builtIn ? List.of(declared.takes()) : List.of(Quantity.WORKERS, Quantity.SUBMITTERS),
        declared.tasks(),
        new Variant(declared.id(), shape, Map.of()));
  }

  private Map<String, List<String>> params() {
    Map<String, List<String>> params = new TreeMap<>();
    allParams().forEach((name, values) -> params.put(name, Stream.of(values).distinct().toList()));
    params.remove(CONTENDER);
    return params;
  }

  private Map<String, String[]> allParams() {
    return entry.getParams().orElse(Map.of());
  }

  private void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException("The workload " + entry.getUsername() + " " + problem);
    }
  }
}
