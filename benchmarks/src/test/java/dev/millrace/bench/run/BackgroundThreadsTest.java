package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class BackgroundThreadsTest {
  @Test
  void aThreadThatComputesIsSeenWhateverItsName() throws InterruptedException {
    AtomicBoolean stop = new AtomicBoolean();
    CountDownLatch started = new CountDownLatch(1);
    Thread busy =
        new Thread(
            () -> {
              started.countDown();
              while (!stop.get()) {
                Thread.onSpinWait();
              }
            },
            "odd) S name");
    busy.start();
    started.await();
    try {
      // A safepoint may stop it for one look.
      assertThat(
              IntStream.range(0, 100).map(look -> BackgroundThreads.running()).max().orElseThrow())
          .isGreaterThan(1);
    } finally {
      stop.set(true);
    }
  }
}
