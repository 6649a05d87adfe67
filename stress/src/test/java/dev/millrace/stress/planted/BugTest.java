package dev.millrace.stress.planted;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the list of bugs in step with the code, without the minutes that planting them takes. */
class BugTest {
  @ParameterizedTest
  @EnumSource
  void namesOnePlaceInTheLibraryAndARealTest(Bug bug) throws Exception {
    assertThat(Files.readString(Bug.SOURCES.resolve(bug.file))).containsOnlyOnce(bug.original);
    assertThat(bug.catcher.selector()).isNotNull();
  }
}
