package dev.millrace.observe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Alarm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The rate limit, on a clock whose repeat interval is 10. */
class AlarmStateTest {
  private boolean condition;
  private long events;
  private final AlarmState alarmState =
      new AlarmState(
          new AlarmCheck(
              Alarm.Kind.LONG_RUN,
              now -> condition ? () -> Finding.of("now") : null,
              () -> events,
              count -> Finding.of(count + " past"),
              Optional::empty),
          10);

  @Test
  void lastingTroubleIsRepeatedOnceAnIntervalAndClearsAtOnce() {
    assertThat(at(0)).isEmpty();
    condition = true;
    assertThat(List.of(at(1), at(10), at(11))).containsExactly("now", "", "now");
    condition = false;
    events++;
    assertThat(List.of(at(12), at(13), at(40))).containsExactly("cleared", "", "");
  }

  @Test
  void troubleThatFlapsIsNotRaisedMoreOften() {
    List<String> said = new ArrayList<>();
    for (int now = 0; now < 12; now++) {
      condition = now % 2 == 0;
      said.add(at(now));
    }

    assertThat(said)
        .filteredOn(text -> !text.isEmpty())
        .containsExactly("now", "cleared", "now", "cleared");
  }

  @Test
  void eventsAreGatheredAndNoneIsLeftOut() {
    events = 1;
    assertThat(at(0)).isEqualTo("1 past");
    events = 6;
    assertThat(List.of(at(5), at(10), at(15), at(20))).containsExactly("", "5 past", "", "cleared");
    events = 8;
    assertThat(alarmState.last(() -> null))
        .map(Alarm::message)
        .containsExactly("2 past", "cleared");
  }

  private String at(long now) {
    return alarmState.check(now, () -> null).stream().map(Alarm::message).collect(joining());
  }
}
