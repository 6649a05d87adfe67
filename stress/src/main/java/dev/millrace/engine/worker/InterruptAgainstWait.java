package dev.millrace.engine.worker;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.jspecify.annotations.NullMarked;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * A worker that begins to wait sees the new state, or else the thread that changed the state sees
 * it wait. The window is too narrow to hit through a whole pool, so the race is on a bare slot.
 */
@JCStressTest
@Outcome(
    id = {"true, true", "true, false", "false, true"},
    expect = ACCEPTABLE,
    desc = "The worker learns of the change")
@Outcome(expect = FORBIDDEN, desc = "It waits on, unaware")
@State
@NullMarked
public class InterruptAgainstWait {
  private final WorkerSlot slot = WorkerSlot.create(null, 1);
  private volatile boolean changed;
  private boolean interrupted;

  public InterruptAgainstWait() {
    slot.thread =
        new Thread("never started") {
          @Override
          public void interrupt() {
            interrupted = true;
          }
        };
  }

  @Actor
  public void worker(ZZ_Result r) {
    slot.beginWait();
    r.r1 = changed;
  }

  @Actor
  public void interrupter(ZZ_Result r) {
    changed = true;
    slot.interruptIfWaiting();
    r.r2 = interrupted;
  }
}
