package shop;

import dev.millrace.MillraceExecutor;
import dev.millrace.monitor.Alarms;
import dev.millrace.policy.Growth;
import java.time.Duration;

/** Uses the parts that need more than java.base, with no other library in sight. */
public final class Shop {
  private Shop() {}

  public static void main(String[] args) throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("shop")
            .threads(1, 2)
            .queueCapacity(10)
            .growth(Growth.THREADS_FIRST)
            .timing()
            .alarms(Alarms.defaults())
            .jmx()
            .build();
    String answer = pool.submit(() -> 6 * 7 + " on " + Thread.currentThread().getName()).get();
    pool.shutdownGracefully(Duration.ofMinutes(1));
    String module = MillraceExecutor.class.getModule().getName();
    System.out.println(
        answer + ", in module " + module + "; " + pool.stats().completed() + " completed");
  }
}
