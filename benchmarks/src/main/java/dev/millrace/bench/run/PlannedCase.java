package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.workload.Score;
import dev.millrace.bench.workload.Variant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A case and the contenders entered in it.
 *
 * @param id the case's name
 * @param benchmark the qualified name of its JMH benchmark
 * @param family the kind of pool that it is for; empty for a general one
 * @param about one line on what one operation is
 * @param score what counts as its result
 * @param sweeps {@code quantity=value} for each series of cases that it belongs to
 * @param millis about how long one fork takes
 * @param iterationsPerTurn how many of JMH's iterations make one turn; 0 if its forks take no turns
 * @param revision how often its operation has changed
 * @param variant what it runs with; null in the runs of earlier builds
 * @param contenders the ids of those that run it
 * @param unable the ids of those that were chosen but cannot, with the reason
 */
public record PlannedCase(
    String id,
    String benchmark,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String family,
    String about,
    Score score,
    List<String> sweeps,
    int millis,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int iterationsPerTurn,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int revision,
    @JsonSetter(nulls = Nulls.SET) @Nullable Variant variant,
    List<String> contenders,
    Map<String, String> unable) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9-][A-Za-z0-9.-]{0,159}");

  /** Checks the ids, since they are read from users' folders and become file names. */
  public PlannedCase {
    requireName(id);
    contenders.forEach(PlannedCase::requireName);
  }

  /** Returns the case that this is a row of, if it has values of a sweep or of parameters. */
  public Optional<String> rowOf() {
    return Optional.ofNullable(variant).map(Variant::of).filter(declared -> !declared.equals(id));
  }

  /** Returns whether it is for general pools. */
  public boolean general() {
    return family.equals(Family.GENERAL);
  }

  /** Returns whether it is a service case, whose result is a timeline of phases. */
  public boolean service() {
    return Family.isService(family);
  }

  /** Returns whether its result is the heap that a pool keeps, and not its CPU time. */
  public boolean weighsMemory() {
    return score == Score.COST
        && Set.of(Family.TIMER, Family.KEYED, Family.VIRTUAL).contains(family);
  }

  /** Returns who cannot run it and why, for people. */
  String obstacles() {
    return unable.entrySet().stream()
        .map(each -> each.getKey() + " cannot run " + id + ": it " + each.getValue())
        .collect(Collectors.joining("; "));
  }

  private static void requireName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("'" + name + "' is no name for a case or a contender");
    }
  }
}
