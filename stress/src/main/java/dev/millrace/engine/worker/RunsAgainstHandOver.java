package dev.millrace.engine.worker;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.jspecify.annotations.NullMarked;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * A look at the runs, while a slot passes to a successor, pairs no run with the wrong thread or
 * label.
 */
@JCStressTest
@Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "No run is going on")
@Outcome(
    id = {"1, 1", "2, 2"},
    expect = ACCEPTABLE,
    desc = "The run has its own thread")
@Outcome(expect = FORBIDDEN, desc = "The run has the other thread or label")
@State
@NullMarked
public class RunsAgainstHandOver {
  private static final Thread FIRST = new Thread(() -> {});
  private static final Thread SECOND = new Thread(() -> {}) {};

  private final WorkerRegistry workers = new WorkerRegistry(null);
  private final WorkerSlot slot = workers.reserve();

  public RunsAgainstHandOver() {
    workers.register(slot, FIRST);
    slot.showLabelOf(FIRST);
    slot.taskStarted();
  }

  @Actor
  public void worker() {
    slot.taskEnded();
    workers.unregister(slot);
    workers.register(slot, SECOND);
    slot.showLabelOf(SECOND);
    slot.taskStarted();
  }

  @Actor
  public void observer(II_Result r) {
    for (WorkerRegistry.Run run : workers.runs()) {
      r.r1 = (int) run.number();
      r.r2 = run.label() != run.thread().getClass() ? -1 : run.thread() == FIRST ? 1 : 2;
    }
  }
}
