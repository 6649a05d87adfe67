package dev.millrace.bench.workload;

import java.io.IOException;
import java.util.concurrent.Phaser;

/**
 * The other process of {@link BusyCores}. Each byte of its input starts or stops its threads'
 * spinning, by turns, and is answered once all have obeyed. It ends with its input, and so with its
 * parent, however that ends.
 */
public final class BusyJvm {
  /** No warning that the JVM prints has this byte. */
  static final int ANSWER = 6;

  /** The main thread meets the others here, to release them, and to see them start and stop. */
  private final Phaser meeting;

  /** Only the main thread writes it. */
  private volatile boolean busy;

  private BusyJvm(int threads) {
    meeting = new Phaser(threads + 1);
  }

  /** Takes the number of threads. */
  public static void main(String[] args) throws IOException {
    int threads = Integer.parseInt(args[0]);
    BusyJvm jvm = new BusyJvm(threads);
    for (int i = 0; i < threads; i++) {
      Thread thread = new Thread(jvm::spinWhenTold, "busy-" + i);
      thread.setDaemon(true);
      thread.start();
    }
    while (System.in.read() >= 0) {
      jvm.toggle();
      System.out.write(ANSWER);
      System.out.flush();
    }
  }

  private void toggle() {
    boolean starts = !busy;
    busy = starts;
    if (starts) {
      meeting.arriveAndAwaitAdvance();
    }
    meeting.arriveAndAwaitAdvance();
  }

  private void spinWhenTold() {
    while (true) {
      meeting.arriveAndAwaitAdvance();
      meeting.arriveAndAwaitAdvance();
      while (busy) {
        // No onSpinWait: a hypervisor may take that as leave to give the core away.
      }
      meeting.arriveAndAwaitAdvance();
    }
  }
}
