package dev.millrace.stress.differential;

import dev.millrace.stress.Effort;
import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Seeds a property from {@code -Ddifferential.seed}. Without it, the short form uses a fixed seed
 * and the long form a fresh one. The long form also multiplies the tries.
 */
final class SeedHook implements AroundPropertyHook {
  private static final long DEFAULT_SEED = 1;
  private static final int LONG_FORM_FACTOR = 8;

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    long seed =
        Long.getLong(
            "differential.seed", Effort.of(DEFAULT_SEED, ThreadLocalRandom.current().nextLong()));
    int tries = context.attributes().tries().orElseThrow() * Effort.of(1, LONG_FORM_FACTOR);
    context.attributes().setSeed(Long.toString(seed));
    context.attributes().setTries(tries);
    if (Effort.of(false, true)) {
      System.out.printf("%s: %d tries, -Ddifferential.seed=%d%n", context.label(), tries, seed);
    }
    return property.execute();
  }
}
