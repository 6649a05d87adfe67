package dev.millrace.bench.workload;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BurstsTest {
  @Test
  void aTaskThatRunsTwiceFailsTheBenchmark() {
    ExecutorService doubling =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          public void execute(Runnable task) {
            task.run();
            task.run();
          }
        };
    Bursts bursts = new Bursts();
    bursts.execute(doubling, Bursts.SIZE);

    assertThatThrownBy(() -> bursts.awaitCompletion(doubling))
        .hasMessage("8192 tasks ran 16384 times");
  }
}
