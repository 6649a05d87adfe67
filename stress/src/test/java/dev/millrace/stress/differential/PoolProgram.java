package dev.millrace.stress.differential;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** A pool's first settings, and what one thread then does to it. */
record PoolProgram(int core, int max, int capacity, List<Step> steps) {
  /** An argument is a size, or else picks among the tasks, times or policies. */
  enum Verb {
    EXECUTE(4),
    EXECUTE_GATED(10),
    EXECUTE_FAILING(2),
    EXECUTE_GATED_FAILING(4),
    EXECUTE_SELF_INTERRUPTING(2),
    SUBMIT(4),
    SUBMIT_GATED(8),
    SUBMIT_FAILING(2),
    OPEN_GATE(10),
    CANCEL(3),
    CANCEL_AND_INTERRUPT(4),
    REMOVE(3),
    PURGE(3),
    POLL_QUEUE(1),
    SET_CORE(4),
    SET_MAX(4),
    SET_KEEP_ALIVE(3),
    SET_CORE_TIMEOUT(2),
    SET_POLICY(3),
    SET_CAPACITY(2),
    PRESTART(1),
    PRESTART_ALL(1),
    SHUTDOWN(2),
    SHUTDOWN_NOW(1);

    private final int weight;

    Verb(int weight) {
      this.weight = weight;
    }
  }

  record Step(Verb verb, int argument) {
    @Override
    public String toString() {
      return verb + "(" + argument + ")";
    }
  }

  static Arbitrary<PoolProgram> any() {
    Arbitrary<Verb> verbs =
        Arbitraries.frequency(
            Arrays.stream(Verb.values()).map(verb -> Tuple.of(verb.weight, verb)).toList());
    Arbitrary<Step> steps =
        Combinators.combine(verbs, Arbitraries.of(0, 1, 2, 3, 4, -1)).as(Step::new);
    return Combinators.combine(
            Arbitraries.of(0, 1, 2, 3),
            Arbitraries.of(0, 1, 2),
            Arbitraries.of(1, 2, 3, 8),
            steps.list().ofMaxSize(50).withSizeDistribution(RandomDistribution.uniform()))
        .as(
            (core, extra, capacity, list) ->
                new PoolProgram(core, Math.max(1, core + extra), capacity, list));
  }
}
