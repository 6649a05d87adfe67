package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.util.List;

/**
 * What a {@link Case} declares, and the JMH benchmark that measures it.
 *
 * @param benchmark the qualified name of the benchmark method
 */
public record BenchmarkCase(
    String id,
    String benchmark,
    String family,
    String about,
    Score score,
    List<Ability> needs,
    Reach reach,
    List<String> guests,
    List<String> tooSlow,
    List<String> sweeps,
    int millis,
    int iterationsPerTurn,
    int revision,
    boolean onlyIfNamed) {

  static BenchmarkCase of(Case declared, String benchmark) {
    return new BenchmarkCase(
        declared.id(),
        benchmark,
        declared.family(),
        declared.about(),
        declared.score(),
        List.of(declared.needs()),
        declared.reach(),
        List.of(declared.guests()),
        List.of(declared.tooSlow()),
        List.of(declared.sweeps()),
        declared.millis(),
        declared.iterationsPerTurn(),
        declared.revision(),
        declared.onlyIfNamed());
  }

  /** Returns the name of the workload that this is a case of. */
  public String workload() {
    return id.substring(0, id.indexOf('.'));
  }

  /** Returns whether the name is that of this case or of its workload. */
  public boolean hasName(String name) {
    return name.equals(id) || name.equals(workload());
  }
}
