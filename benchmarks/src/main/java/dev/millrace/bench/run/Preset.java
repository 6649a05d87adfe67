package dev.millrace.bench.run;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.workload.BenchmarkCase;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A choice of what to run, and how thoroughly. */
public enum Preset {
  /** The headline comparison, in under five minutes. */
  QUICK(5, Duration.ofMillis(2_400), "-f 1"),
  /** Every case and contender once, unforked: it shows that they work, and gives no figures. */
  SMOKE(1, Duration.ofMillis(800), "-f 0 -wi 0 -i 1 -r 10ms");

  private final int rounds;
  private final Duration typicalFork;
  private final String jmhOptions;

  Preset(int rounds, Duration typicalFork, String jmhOptions) {
    this.rounds = rounds;
    this.typicalFork = typicalFork;
    this.jmhOptions = jmhOptions;
  }

  /** Returns how many rounds it runs unless told otherwise. */
  public int rounds() {
    return rounds;
  }

  /** Returns whether its scores mean anything. */
  public boolean measures() {
    return this != SMOKE;
  }

  /** Returns its name on the command line and in run folders. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  Duration typicalFork() {
    return typicalFork;
  }

  List<String> jmhOptions() {
    return List.of(jmhOptions.split(" "));
  }

  boolean includes(BenchmarkCase benchmarkCase) {
    return this == SMOKE || benchmarkCase.quick();
  }

  boolean includes(BenchmarkCase benchmarkCase, Contender contender) {
    return this == SMOKE
        || contender.role() != Contender.Role.NOISE
        || benchmarkCase.noiseControl();
  }
}
