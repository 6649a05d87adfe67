package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlanTest {
  @Test
  void quickEntersFourContendersInFiveCasesAndTheNoiseControlInOne() {
    Plan plan = Plan.of(Preset.QUICK, Preset.QUICK.rounds(), List.of(), List.of());

    assertThat(plan.lineups())
        .extracting(Lineup::id)
        .containsExactly(
            "roundTrip.single",
            "shutdown.idle",
            "submit.execute",
            "throughput.empty-1",
            "throughput.empty-4");
    assertThat(plan.forks()).hasSize(5 * (5 * 4 + 1));
    assertThat(plan.lineups())
        .filteredOn(each -> each.contenders().contains("jdk-linked-again"))
        .hasSize(1);
  }

  @Test
  void eachRoundStartsWithTheNextContender() {
    Lineup lineup = new Lineup("some.case", "", "", true, List.of("a", "b", "c"));

    assertThat(new Plan(Preset.QUICK, 3, List.of(lineup)).forks())
        .map(fork -> fork.round() + fork.contender())
        .containsExactly("1a", "1b", "1c", "2b", "2c", "2a", "3c", "3a", "3b");
  }

  @Test
  void namesReplaceThePresetsChoice() {
    Plan plan =
        Plan.of(
            Preset.QUICK, 1, List.of("submit", "idle.after-burst"), List.of("jdk-linked-again"));

    assertThat(plan.forks())
        .map(Fork::label)
        .containsExactly(
            "idle.after-burst on jdk-linked-again",
            "submit.execute on jdk-linked-again",
            "submit.future on jdk-linked-again");
  }
}
