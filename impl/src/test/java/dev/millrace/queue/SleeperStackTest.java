package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import dev.millrace.support.ObjectGraph;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SleeperStackTest {
  /** Idle workers expire oldest first. A walk of the stack for each would meet the time limit. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aMillionSleepersLeaveFromTheBottomAndAreNotKept() {
    SleeperStack stack = new SleeperStack();
    List<Sleeper> leaving = Stream.generate(stack::push).limit(1_000_000).toList();
    Sleeper staying = stack.push();

    for (Sleeper sleeper : leaving) {
      sleeper.tryCancel();
      stack.unlinkCancelled();
    }

    assertThat(ObjectGraph.weight(stack)).isLessThan(20);
    assertThat(stack.wakeNewest(Parking.SYSTEM)).isTrue();
    assertThat(staying.isAsleep()).isFalse();
  }
}
