package dev.millrace.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The JSON takes these values from the names of constants. No quick tuning produces them all, so
 * they are checked at their source.
 */
class ReleasedJsonValuesTest {
  @Test
  void everyReasonKeepsItsName() {
    assertThat(names(Obstacle.Reason.values()))
        .contains(
            "cores", "task-time", "task-fails", "thread-limit", "load-generator", "no-size-found");
  }

  @Test
  void everyPurposeKeepsItsName() {
    assertThat(names(TrialPlan.Purpose.values()))
        .contains("search", "confirmation", "comparison", "rate-limit", "no-headroom", "curve");
  }

  @Test
  void everyVerdictKeepsItsName() {
    assertThat(names(Trial.Verdict.values())).contains("met", "missed", "fell-behind", "void");
  }

  private static Stream<String> names(Enum<?>[] constants) {
    return Stream.of(constants).map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }
}
