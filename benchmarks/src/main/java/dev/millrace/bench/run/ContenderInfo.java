package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.workload.BenchmarkCase;
import java.util.List;
import java.util.Optional;

/**
 * What a run folder says of a {@link Contender}.
 *
 * @param id its name
 * @param family the kind of pool that it is; empty for a general one
 * @param role its part in the comparison
 * @param about one line on how it is set up
 * @param lacks what it cannot do
 * @param minimumJava the first Java version that has it
 */
public record ContenderInfo(
    String id,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String family,
    Role role,
    String about,
    List<Ability> lacks,
    int minimumJava) {

  static ContenderInfo of(Contender contender) {
    return new ContenderInfo(
        contender.id(),
        contender.family(),
        contender.role(),
        contender.about(),
        contender.lacks().stream().sorted().toList(),
        contender.minimumJava());
  }

  /** Returns whether it can be the best peer: it has no Millrace code and a limit on threads. */
  public boolean peer() {
    return role == Role.BASELINE || role == Role.PEER;
  }

  /** Returns whether a user could choose it: it is Millrace, a peer or a plug-in. */
  public boolean candidate() {
    return peer() || role == Role.SUBJECT || role == Role.PLUGIN;
  }

  /** Returns why it cannot take part in a case, if it cannot. */
  Optional<String> obstacle(BenchmarkCase benchmarkCase, int java) {
    if (java < minimumJava) {
      return Optional.of("needs Java " + minimumJava);
    }
    if (benchmarkCase.tooSlow().contains(id)) {
      return Optional.of("would take too long");
    }
    return benchmarkCase.needs().stream().filter(lacks::contains).findFirst().map(Ability::lack);
  }
}
