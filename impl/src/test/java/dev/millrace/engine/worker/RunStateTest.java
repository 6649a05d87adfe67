package dev.millrace.engine.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.queue.ForeignWorkQueue;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.TestThreads;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RunStateTest {
  @AutoClose final TestThreads testThreads = new TestThreads();

  /**
   * A closing worker that thought itself alone would cancel timers that the other is about to run.
   */
  @Test
  void aWorkerThatConsidersExpiringAndStaysIsNeverTakenForGone() throws Exception {
    Gate looking = testThreads.gate();
    @SuppressWarnings("serial")
    BlockingQueue<Runnable> queue =
        new LinkedBlockingQueue<>() {
          @Override
          public boolean isEmpty() {
            looking.pass();
            return false;
          }
        };
    RunState state =
        new RunState(
            new ThreadLimits(0, 1, 0, false),
            new Bound(new ForeignWorkQueue(queue)),
            new TaskRunner(null, false, null, null, false, null, null));
    WorkerSlot slot = state.tryReserve(ThreadLimits::max, false);
    Call<Boolean> retired = testThreads.call(() -> state.tryRetire(slot, true));
    looking.awaitArrivals(1);

    Call<Boolean> alone = testThreads.call(state::hasOnlyClosingWorkers).blocked();
    looking.open();

    assertThat(retired.result()).isFalse();
    assertThat(alone.result()).isFalse();
  }
}
