package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequiredRoundsTest {
  @TempDir private Path path;

  @Test
  void eachRoundStartsWithTheNextContender() throws IOException {
    assertThat(pending(side("", 3, "millrace", "jboss", "jetty")))
        .containsExactly(
            "1millrace",
            "1jboss",
            "1jetty",
            "2jboss",
            "2jetty",
            "2millrace",
            "3jetty",
            "3millrace",
            "3jboss");
  }

  @Test
  void twoBuildsTakeTurnsToGoFirst() throws IOException {
    assertThat(pending(side("new", 2, "millrace"), side("old", 2, "millrace")))
        .containsExactly("1millracenew", "1millraceold", "2millraceold", "2millracenew");
  }

  @Test
  void finishedForksAndFailedContendersAreNotRunAgain() throws IOException {
    Side side = side("", 2, "millrace", "jboss", "jetty");
    Runs.fill(side.folder(), fork -> fork.round() == 1 && fork.contender().equals("jboss") ? 1 : 0);
    Runs.fail(side.folder(), new Failure(1, "roundTrip.single", "jetty", "hung"));

    assertThat(pending(side)).containsExactly("1millrace", "2jboss", "2millrace");
  }

  @Test
  void aServiceCaseGetsTwoRoundsUnlessTheRoundsAreFixed() throws IOException {
    Selection selection =
        new Selection(
            Preset.FULL, List.of("roundTrip.single", "service"), List.of("millrace", "jdk-tuned"));
    Target target = Target.own(null, List.of());
    RunFolder sampled =
        Runs.beginPaired(path.resolve("sampled"), selection, 3, new Sampling(0.03, 1, 0, 0));
    RunFolder fixed = Runs.beginPaired(path.resolve("fixed"), selection, 3, null);

    assertThat(pending(new Side("", target, sampled)))
        .contains("3millrace", "2jdk-tuned")
        .doesNotContain("3jdk-tuned");
    assertThat(pending(new Side("", target, fixed))).contains("3jdk-tuned");
  }

  private Side side(String name, int rounds, String... contenders) throws IOException {
    Selection selection =
        new Selection(Preset.QUICK, List.of("roundTrip.single"), List.of(contenders));
    RunFolder folder = Runs.begin(path.resolve(name), Runs.catalogue(17, 2), selection, rounds);
    return new Side(name, Target.own(null, List.of()), folder);
  }

  private static List<String> pending(Side... sides) throws IOException {
    return new RequiredRounds(List.of(sides))
        .pending().stream()
            .map(
                planned ->
                    planned.fork().round() + planned.fork().contender() + planned.side().name())
            .toList();
  }
}
