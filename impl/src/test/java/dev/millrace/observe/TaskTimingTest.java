package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.worker.TaskClock;
import dev.millrace.task.Job;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** When the end of a worker's last task stands for the start of its next. */
class TaskTimingTest {
  private static final long HOUR = HOURS.toNanos(1);

  private final TaskTiming timing = new TaskTiming(Monitoring.OFF);
  private final long now = System.nanoTime();

  @Test
  void aTaskThatWasWaitingStartsWhenTheLastOneEnded() {
    timing.run(submittedAt(now - 3 * HOUR), now - HOUR, TaskClock.create());

    assertThat(timing.waits().percentile(50)).isBetween(minutes(115), minutes(125));
    assertThat(timing.runs().percentile(50)).isBetween(minutes(57), minutes(63));
  }

  @Test
  void aTaskThatCameLaterIsNotChargedForTheGap() {
    timing.run(submittedAt(now - HOUR), now - 3 * HOUR, TaskClock.create());

    assertThat(timing.waits().percentile(50)).isBetween(minutes(57), minutes(63));
    assertThat(timing.runs().percentile(50)).isLessThan(minutes(30));
  }

  private static Runnable submittedAt(long time) {
    return new Job(() -> {}, () -> {}, () -> {}, null, "", 0, time);
  }

  private static Duration minutes(int count) {
    return Duration.ofMinutes(count);
  }
}
