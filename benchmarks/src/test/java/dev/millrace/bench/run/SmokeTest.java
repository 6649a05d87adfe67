package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH inside this JVM, which is much faster than a process for each pair. */
@Timeout(60)
class SmokeTest {
  static List<Fork> everyPair() {
    return Plan.of(Preset.SMOKE, 1, List.of(), List.of()).forks();
  }

  @ParameterizedTest
  @MethodSource("everyPair")
  void everyCaseRunsOnEveryContender(Fork fork) throws Exception {
    var arguments =
        new CommandLineOptions(JmhCommand.arguments(Preset.SMOKE, fork).toArray(String[]::new));

    var result =
        new Runner(new OptionsBuilder().parent(arguments).verbosity(VerboseMode.SILENT).build())
            .runSingle();

    assertThat(result.getParams().getParam("contender")).isEqualTo(fork.contender());
    assertThat(result.getPrimaryResult().getScore()).isPositive().isFinite();
    if (!fork.lineup().id().startsWith("shutdown.")) {
      assertThat(result.getSecondaryResults()).containsKeys("cpuNanos", "allocatedBytes");
      assertThat(result.getSecondaryResults().get("operations").getScore()).isPositive();
    }
  }
}
