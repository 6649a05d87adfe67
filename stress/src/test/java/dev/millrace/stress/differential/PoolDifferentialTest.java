package dev.millrace.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.TestQueues;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/**
 * Random programs look the same on both pools, after every step. No difference is allowed, so they
 * leave out whatever has several right outcomes: a call that overlaps a task's start or end, a
 * keep-alive that the clock could end, which thread runs a task, failing factories and hooks, and
 * equal tasks.
 */
@AddLifecycleHook(value = SeedHook.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
class PoolDifferentialTest {
  @Property(tries = 300)
  void poolsAgreeOverAMillraceQueue(@ForAll("programs") PoolProgram program) {
    assertAgreement(program, () -> TestQueues.tiny(program.capacity(), 2));
  }

  @Property(tries = 300)
  void poolsAgreeOverAForeignQueue(@ForAll("programs") PoolProgram program) {
    assertAgreement(program, () -> new LinkedBlockingQueue<>(program.capacity()));
  }

  @Provide
  Arbitrary<PoolProgram> programs() {
    return PoolProgram.any();
  }

  private static void assertAgreement(
      PoolProgram program, Supplier<BlockingQueue<Runnable>> queues) {
    try (PoolRun jdk = new PoolRun(PoolKind.JDK, program, queues.get());
        PoolRun millrace = new PoolRun(PoolKind.MILLRACE, program, queues.get())) {
      for (int index = 0; index < program.steps().size(); index++) {
        PoolProgram.Step step = program.steps().get(index);
        assertThat(millrace.perform(step))
            .as("after step %d, %s", index, step)
            .containsExactlyElementsOf(jdk.perform(step));
      }
      assertThat(millrace.finish()).as("at the end").containsExactlyElementsOf(jdk.finish());
    }
  }
}
