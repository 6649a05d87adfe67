package dev.millrace.bench.contender;

import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/**
 * A pool under comparison.
 *
 * @param id its name on the command line and in run folders, by which two runs are compared
 * @param family the kind of pool that it is: one of those in {@link Family}
 * @param role its part in the comparison
 * @param about one line on how it is set up
 * @param lacks what it cannot do
 * @param minimumJava the first Java version that has it
 * @param factory makes the pool, with every worker started
 */
public record Contender(
    String id,
    String family,
    Role role,
    String about,
    Set<Ability> lacks,
    int minimumJava,
    Function<PoolSpec, ExecutorService> factory) {

  /** Returns a new pool with its workers started, where it can start them ahead. */
  public ExecutorService start(PoolSpec spec) {
    return factory.apply(spec);
  }
}
