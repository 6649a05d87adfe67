package dev.millrace.bench.run;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MachineLoadTest {
  @Test
  void noticesBusyCores() throws InterruptedException {
    AtomicBoolean stop = new AtomicBoolean();
    List<Thread> spinners = Stream.generate(() -> new Thread(() -> spin(stop))).limit(2).toList();
    spinners.forEach(Thread::start);
    try {
      assertTrue(new MachineLoad().busy());
    } finally {
      stop.set(true);
      for (Thread spinner : spinners) {
        spinner.join();
      }
    }
  }

  private static void spin(AtomicBoolean stop) {
    while (!stop.get()) {
      Thread.onSpinWait();
    }
  }
}
