package dev.millrace.bench.contender;

import java.util.Set;
import java.util.concurrent.ExecutorService;

/**
 * Enters a pool of your own in the comparison. Implement it in a public class with a no-argument
 * constructor, name that class in your jar's {@code
 * META-INF/services/dev.millrace.bench.contender.PoolProvider}, and pass the jar to {@code
 * --plugin}.
 *
 * <p>The pool also enters the service cases. For overload it must not lack {@link Ability#ASYNC},
 * {@link Ability#WORKERS} or {@link Ability#DRAIN}. For sizing it must not lack {@code DRAIN}, and
 * a refusal fails the fork.
 *
 * <p>This, {@link PoolSpec} and {@link Ability} stay compatible.
 */
public interface PoolProvider {
  /** Returns the contender's name: up to 40 lower-case letters, digits and hyphens. */
  String id();

  /** Returns a new pool with every worker started. */
  ExecutorService start(PoolSpec spec);

  /** Returns one line on how the pool is set up. */
  default String about() {
    return getClass().getName();
  }

  /** Returns what the pool cannot do. The workloads that need it are listed as not run. */
  default Set<Ability> lacks() {
    return Set.of();
  }
}
