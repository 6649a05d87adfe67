package dev.millrace.bench.contender;

import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/**
 * A pool under comparison.
 *
 * @param id its name on the command line and in run folders, which never changes
 * @param role its part in the comparison
 * @param about one line on how it is set up
 * @param factory makes the pool, with every worker started
 */
public record Contender(
    String id, Role role, String about, Function<PoolSpec, ExecutorService> factory) {

  /** A contender's part in the comparison. */
  public enum Role {
    /** The pool that this project builds. */
    SUBJECT,
    /** The pool that every ratio is taken against. */
    BASELINE,
    /** A pool that shows what one design choice gives. */
    VARIANT,
    /** The baseline entered again, whose ratio shows the noise. */
    NOISE
  }

  /** Returns a new pool with every worker started. */
  public ExecutorService start(PoolSpec spec) {
    return factory.apply(spec);
  }
}
