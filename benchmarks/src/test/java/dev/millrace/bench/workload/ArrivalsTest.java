package dev.millrace.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.toolkit.Work;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class ArrivalsTest {
  @Test
  void aStallIsChargedToEveryTaskThatItDelays() {
    long stall = TimeUnit.MILLISECONDS.toNanos(50);
    // These are all due within the first few milliseconds of the stall.
    Arrivals arrivals = new Arrivals(100_000, 100, 0, 1);
    AtomicBoolean first = new AtomicBoolean(true);

    Usage sender =
        arrivals.send(
            task -> {
              Work.spin(first.getAndSet(false) ? stall : 0);
              task.run();
            });

    arrivals.awaitCompletion();
    Histogram waits = new Histogram(3);
    arrivals.recordWaits(waits);
    assertThat(waits.getTotalCount()).isEqualTo(100);
    assertThat(waits.getMinValue()).isGreaterThan(stall * 9 / 10);
    assertThat(sender.cpuNanos()).isPositive();
  }

  @Test
  void aSenderThatSharesItsCorePutsOffTheScheduleAfterAStall() {
    long stall = TimeUnit.MILLISECONDS.toNanos(200);
    Arrivals arrivals = new Arrivals(100_000, 100, 0, 1);
    AtomicBoolean first = new AtomicBoolean(true);

    arrivals.sendWhileOnCore(
        task -> {
          Work.spin(first.getAndSet(false) ? stall : 0);
          task.run();
        });

    arrivals.awaitCompletion();
    Histogram waits = new Histogram(3);
    arrivals.recordWaits(waits);
    assertThat(waits.getTotalCount()).isEqualTo(100);
    assertThat(waits.getMaxValue()).isGreaterThan(stall * 9 / 10);
    assertThat(waits.getValueAtPercentile(50)).isLessThan(waits.getMaxValue() / 2);
  }

  @Test
  void aSenderThatSleepsInsideThePoolIsNotChargedForIt() {
    Usage sender =
        new Arrivals(100_000, 5, 0, 1)
            .send(
                task -> {
                  var unused =
                      new CompletableFuture<>()
                          .completeOnTimeout(0, 100, TimeUnit.MILLISECONDS)
                          .join();
                  task.run();
                });

    assertThat(sender.cpuNanos()).isLessThan(TimeUnit.MILLISECONDS.toNanos(500));
  }
}
