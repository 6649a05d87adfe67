package dev.millrace.stress.planted;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the tests: each passes on the library as it is, and fails once its bug is planted. */
class PlantedBugs {
  private static final Set<CatchingTest> PASSED_WITHOUT_BUG = new HashSet<>();

  /** All of them, or those whose names match the regular expression in {@code -Dbugs}. */
  static List<Bug> bugs() {
    String names = System.getProperty("bugs", ".*");
    return List.of(Bug.values()).stream().filter(bug -> bug.name().matches(names)).toList();
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void isCaught(Bug bug) throws Exception {
    if (!PASSED_WITHOUT_BUG.contains(bug.catcher)) {
      Path control = BugTrial.newFolder("control");
      assertThat(BugTrial.failures(bug.catcher, control)).as("failures in %s", control).isEmpty();
      PASSED_WITHOUT_BUG.add(bug.catcher);
    }

    Path planted = BugTrial.plant(bug);
    List<String> failures = BugTrial.failures(bug.catcher, planted);

    if (failures.isEmpty()) {
      assertThat(bug.whyItMaySurvive)
          .as("a reason why %s survived; see %s", bug, planted)
          .isNotNull();
      System.out.printf("%-40s survived: %s%n", bug, bug.whyItMaySurvive);
    } else {
      System.out.printf("%-40s caught by %s %s%n", bug, bug.catcher.test(), failures);
    }
  }
}
