package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForkFlagsTest {
  @ParameterizedTest
  @CsvSource({
    "-Dx=1, -Xms256m -Xmx256m -XX:+AlwaysPreTouch -XX:+UseG1GC",
    "-XX:+UseZGC, -Xms256m -Xmx256m -XX:+AlwaysPreTouch",
    "-Xmx2g, -XX:+AlwaysPreTouch -XX:+UseG1GC -Xms2g",
    "-Xms2g, -XX:+AlwaysPreTouch -XX:+UseG1GC -Xmx2g",
    "-Xms1g -Xmx2g -XX:+UseParallelGC, -XX:+AlwaysPreTouch",
    "-XX:MaxRAMPercentage=10, -XX:+AlwaysPreTouch -XX:+UseG1GC"
  })
  void theUsersCollectorAndHeapReplaceTheSuites(String users, String kept) {
    List<String> flags = ForkFlags.with(List.of(users.split(" ")));

    assertThat(String.join(" ", flags)).isEqualTo(kept + " " + users);
    assertThat(String.join(" ", ForkFlags.usersIn(flags))).isEqualTo(users);
  }

  @Test
  void aRunWithoutFlagsOfItsUserIsRepeatedWithoutAny() {
    assertThat(ForkFlags.usersIn(ForkFlags.with(List.of()))).isEmpty();
  }
}
