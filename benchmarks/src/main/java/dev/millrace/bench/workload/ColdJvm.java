package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** A JVM that has only just started. At each line of its input it takes one step, and answers. */
public final class ColdJvm {
  static final String ANSWER = "millrace: ";

  private static final int TASKS = 4;

  /** The compiler is still at work on the start-up, and should not share the clock. */
  private static final long SETTLE_MILLIS = 30;

  private ColdJvm() {}

  /** Takes the contender's id, and the number of workers. */
  public static void main(String[] args) throws Exception {
    Contender contender = Contenders.named(args[0]);
    StandardSpec spec = new StandardSpec(Integer.parseInt(args[1])).cold();
    // The suite's own code runs once off the clock.
    Thread thread = spec.threadFactory().newThread(() -> {});
    thread.start();
    thread.join();
    Callable<Integer> task = () -> 1;
    Thread.sleep(SETTLE_MILLIS);
    Usage atStart = UsageMeter.allThreads();
    answerAndWait();

    ExecutorService pool = contender.start(spec);
    List<Future<Integer>> futures = new ArrayList<>();
    for (int i = 0; i < TASKS; i++) {
      futures.add(pool.submit(task));
    }
    for (Future<Integer> future : futures) {
      future.get();
    }
    answerAndWait();

    Usage used = UsageMeter.allThreads().minus(atStart);
    System.out.println(ANSWER + used.cpuNanos() + " " + used.bytes());
    System.exit(0);
  }

  private static void answerAndWait() throws IOException {
    System.out.println(ANSWER);
    if (System.in.read() < 0) {
      System.exit(1);
    }
  }
}
