package dev.millrace.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.profile.Profile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ProfileTableTest {
  @Test
  void equalSharesAreNotEqualTimes() {
    Profile fast = profile("fast", Map.of("take", 50L, "spin", 50L), 1e6);
    Profile slow = profile("slow", Map.of("take", 50L, "park", 50L), 1e5);

    assertThat(lines(fast, slow))
        .contains("50.0 ns 50.0% 500 ns 50.0% take", "- - 500 ns 50.0% park")
        .containsSubsequence(
            "- - 500 ns 50.0% park", "50.0 ns 50.0% - - spin", "100 ns 100.0% 1.00 us 100.0% Total")
        .contains("CPU 90.0 ns 90.0 ns", "Context switches not counted not counted");
  }

  @Test
  void aMethodThatIsHotOnOneSideShowsItsTimeOnTheOther() {
    Map<String, Long> many = new HashMap<>(Map.of("rare", 1L, "unlisted", 4L));
    for (int i = 0; i < 15; i++) {
      many.put("method" + i, 13L);
    }

    assertThat(lines(profile("a", many, 1e6), profile("b", Map.of("rare", 2L), 1e6)))
        .contains("1.00 ns 0.5% 2.00 ns 100.0% rare", "4.00 ns 2.0% - - All other methods");
  }

  @Test
  void aProfileWithNoSamplesStillHasItsCosts() {
    assertThat(lines(profile("idle", Map.of(), 1))).contains("- - Total", "Allocation 24.0 B");
  }

  private static List<String> lines(Profile... profiles) {
    return ProfileTable.lines(List.of(profiles)).stream()
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }

  private static Profile profile(String name, Map<String, Long> samples, double operations) {
    return new Profile(
        name,
        samples,
        1e6,
        operations,
        OptionalDouble.empty(),
        90,
        24,
        OptionalDouble.empty(),
        Path.of("flame.html"),
        Path.of("profile.jfr"));
  }
}
