package dev.millrace.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What counts as a pause. Times are in milliseconds. */
class PausesTest {
  private static final long MS = 1_000_000;

  /** The clock overflows during each test. */
  private static final long ORIGIN = Long.MAX_VALUE - 2_000 * MS;

  private final Pauses pauses = new Pauses();

  @Test
  void whoeverComesFirstAfterAPauseSeesItWhole() {
    sleep(1_000, 250);

    assertThat(running(0, 11_000)).isEqualTo(1_000);
    assertThat(running(0, 11_050)).isEqualTo(1_050);
    assertThat(running(11_000, 11_050)).isEqualTo(50);
    assertThat(running(0, 500)).isEqualTo(500);
  }

  @Test
  void aTickerThatIsLateBesideThreadsThatRunIsNoPause() {
    sleep(0, 10);

    for (long now = 50; now <= 5_000; now += 50) {
      assertThat(running(0, now)).isEqualTo(now);
    }
  }

  @Test
  void norIsATickerThatHasNothingToDo() {
    sleep(0, 10);
    pauses.expectNobody();
    assertThat(running(0, 5_000)).isEqualTo(5_000);

    sleep(5_000, 10);
    assertThat(running(0, 5_010)).isEqualTo(5_010);
  }

  @Test
  void aTickerThatReadTheClockBeforeAPauseDoesNotHaveItCountedTwice() {
    sleep(1_000, 10);
    running(0, 11_000);

    sleep(1_001, 10);

    assertThat(running(0, 11_020)).isEqualTo(1_020);
  }

  @Test
  void aTickerThatIsAlwaysLateCannotStopTime() {
    for (long now = 0; now < 100_000; now += 500) {
      running(0, now);
      sleep(now, 10);
    }

    assertThat(running(0, 100_000)).isEqualTo(96_000);
  }

  private void sleep(long now, long millis) {
    pauses.expectAfter(millis * MS, ORIGIN + now * MS);
  }

  private long running(long from, long to) {
    return pauses.withoutUntil((to - from) * MS, ORIGIN + to * MS) / MS;
  }
}
