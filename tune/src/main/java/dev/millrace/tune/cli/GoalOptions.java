package dev.millrace.tune.cli;

import dev.millrace.toolkit.cli.Subcommand;
import dev.millrace.toolkit.cli.TimeConverter;
import dev.millrace.tune.Goal;
import dev.millrace.tune.Traffic;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code tune} that say what the pool must do. */
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class GoalOptions {
  static final int MAX_THREADS = 10_000;

  @Option(
      names = "--rate",
      paramLabel = "N",
      required = true,
      description = "The mean number of tasks that arrive in a second, at random.")
  private double rate;

  @Option(
      names = "--p99",
      paramLabel = "TIME",
      required = true,
      converter = TimeConverter.class,
      description = "The goal: 99 in 100 tasks complete within this time of their arrival.")
  private Duration p99;

  @Option(
      names = "--burstiness",
      paramLabel = "N",
      description = "Tasks come at N times the rate for 1/N of the time: 1 to 100. Default: 1.")
  private double burstiness = 1;

  @Option(
      names = "--burst-length",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "How long each such burst lasts. Default: 100ms.")
  private @Nullable Duration burstLength;

  @Option(
      names = "--max-threads",
      paramLabel = "N",
      description = "The most threads to recommend: 1 to 10000. Default: 2000.")
  private int maxThreads = 2_000;

  @Option(
      names = "--downstream-limit",
      paramLabel = "N",
      description =
          "What tasks wait for takes N calls at once, such as 20 connections: 1 to 10000. A task holds one while it is blocked, and a --task for its whole run. Default: no limit.")
  private @Nullable Integer downstreamLimit;

  @Option(
      names = "--headroom",
      paramLabel = "N",
      description = "The goal must hold at N times the rate: 1 to 10. Default: 1.25.")
  private double headroom = 1.25;

  Goal goal(Subcommand command) {
    command.within("--headroom", headroom, 1, 10);
    command.within("--rate", rate, 0.001, Math.floor(Traffic.MAX_RATE / headroom));
    command.within("--burstiness", burstiness, 1, 100);
    command.within("--max-threads", maxThreads, 1, MAX_THREADS);
    if (downstreamLimit != null) {
      command.within("--downstream-limit", downstreamLimit, 1, MAX_THREADS);
    }
    if (p99.isZero()) {
      throw command.badInput("--p99 must be above 0");
    }
    if (burstLength != null && burstiness == 1) {
      throw command.badInput("--burst-length needs a --burstiness above 1");
    }
    Duration burst = Objects.requireNonNullElse(burstLength, Duration.ofMillis(100));
    if (burst.isZero()) {
      throw command.badInput("--burst-length must be above 0");
    }
    return new Goal(
        new Traffic(rate, burstiness, burst.toNanos()),
        p99.toNanos(),
        headroom,
        maxThreads,
        Runtime.getRuntime().availableProcessors(),
        downstreamLimit);
  }
}
