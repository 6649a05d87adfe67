package dev.millrace.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class UsageMeterTest {
  @Test
  void aWorkerThatHasEndedIsStillCharged() throws InterruptedException {
    AtomicReference<byte[]> kept = new AtomicReference<>();
    Thread worker =
        new StandardSpec(1).threadFactory().newThread(() -> kept.set(new byte[32 << 20]));
    Usage before = UsageMeter.otherThreads();

    worker.start();
    worker.join();

    // Less than the whole, since a thread that another test left behind may end meanwhile.
    assertThat(UsageMeter.otherThreads().minus(before).bytes())
        .isGreaterThan(kept.get().length / 2);
  }
}
