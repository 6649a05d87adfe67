package dev.millrace.stress.model;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.millrace.stress.Effort;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/**
 * Up to three threads and a check, which Lincheck runs under many schedules, those with the fewest
 * thread switches first. It fails, and prints the schedule, if any of them throws or hangs.
 */
public final class Race {
  /** What a thread does. */
  public interface Body {
    void run() throws Exception;
  }

  /** Lincheck makes each instance itself, so this is how the scenario reaches it. */
  private static Consumer<Race> scenario;

  final ThreadSlots slots = new ThreadSlots();
  private Body[] threads;
  private Body check;
  private Throwable failure;

  public Race() {
    scenario.accept(this);
  }

  /**
   * Explores a scenario, which sets up its state and calls {@link #run} and {@link #then}. Calls on
   * the non-blocking queue count as single steps, which {@link QueueModelTest} justifies and which
   * leaves far fewer schedules. The long form goes on to switch threads inside them too.
   */
  public static synchronized void explore(Consumer<Race> setUp) {
    scenario = setUp;
    // SlowPath is named too, since a removal reaches it through a cursor. If its lock's holder were
    // switched out, a thread in an atomic step would block on that lock unseen by the checker.
    options(Effort.schedules(70, 3_000))
        .addGuarantee(
            forClasses("dev.millrace.queue.FifoStore", "dev.millrace.queue.SlowPath")
                .allMethods()
                .treatAsAtomic())
        .check(Race.class);
    if (Effort.of(false, true)) {
      options(1_000).check(Race.class);
    }
  }

  private static ModelCheckingOptions options(int schedules) {
    List<List<Actor>> parallel =
        IntStream.range(0, new Race().threads.length)
            .mapToObj(slot -> List.of(call("thread", slot)))
            .toList();
    return new ModelCheckingOptions()
        .iterations(0)
        .invocationsPerIteration(schedules)
        .addCustomScenario(
            new ExecutionScenario(List.of(), parallel, List.of(call("check")), call("validate")))
        .addGuarantee(forClasses(ThreadSlots.class.getName()).allMethods().ignore())
        // It only writes a log line, and exploring the JDK's formatter outlasts the checker's
        // time-out.
        .addGuarantee(
            forClasses("dev.millrace.observe.TaskRecorder").methods("limitsChanged").ignore())
        .verifier(EpsilonVerifier.class)
        .minimizeFailedScenario(false);
  }

  /** Asserts without a library, whose own memory accesses the checker would have to explore. */
  public static void require(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError("Expected that " + what);
    }
  }

  /** Names what the threads do. */
  public Race run(Body... bodies) {
    threads = bodies;
    return this;
  }

  /** Names what happens after they have all ended. */
  public void then(Body body) {
    check = body;
  }

  public void thread(int slot) {
    runAt(slot, threads[slot]);
  }

  public void check() {
    runAt(0, check);
  }

  @Validate
  public void validate() {
    if (failure != null) {
      throw new AssertionError(failure);
    }
  }

  private void runAt(int slot, Body body) {
    slots.take(slot);
    try {
      body.run();
    } catch (Exception | Error e) {
      if (e instanceof Error abort && e.getClass().getName().startsWith("org.jetbrains.")) {
        throw abort; // The checker is giving up this schedule.
      }
      failure = e; // To Lincheck, an exception is just another result.
    }
  }

  private static Actor call(String name, Object... arguments) {
    return Calls.to(Race.class, name, List.of(arguments));
  }
}
