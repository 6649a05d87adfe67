package dev.millrace.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BusyCoresTest {
  private static final Duration WHILE = Duration.ofMillis(200);

  private final BusyCores cores = new BusyCores();

  @BeforeEach
  void start() throws IOException {
    cores.start();
  }

  @AfterEach
  void kill() {
    cores.process().destroyForcibly();
  }

  @Test
  void spinsDuringEachActionAndRestsAfterIt() throws IOException {
    for (int shot = 0; shot < 2; shot++) {
      cores.during(this::awaitWork);
      awaitRest();
    }
  }

  @Test
  void restsAfterAnActionThatThrows() {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                cores.during(
                    () -> {
                      throw new IllegalStateException();
                    }));

    awaitRest();
  }

  @Test
  void endsWithItsInputEvenWhileItSpins() {
    assertThatIOException().isThrownBy(() -> cores.during(this::stop));

    assertThat(cores.process().isAlive()).isFalse();
  }

  @Test
  void failsTheShotIfTheProcessHasDied() {
    cores.process().destroyForcibly();
    cores.process().onExit().join();

    assertThatIOException().isThrownBy(() -> cores.during(() -> {}));
  }

  private void stop() {
    try {
      cores.stop();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private void awaitWork() {
    Duration enough = cpu().plus(WHILE);
    while (cpu().compareTo(enough) < 0) {
      LockSupport.parkNanos(WHILE.toNanos() / 10);
    }
  }

  private void awaitRest() {
    Duration before;
    do {
      before = cpu();
      LockSupport.parkNanos(WHILE.toNanos());
    } while (!cpu().equals(before));
  }

  private Duration cpu() {
    return cores.process().info().totalCpuDuration().orElseThrow();
  }
}
