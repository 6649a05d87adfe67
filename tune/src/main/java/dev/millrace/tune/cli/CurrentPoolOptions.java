package dev.millrace.tune.cli;

import dev.millrace.toolkit.cli.Subcommand;
import dev.millrace.tune.CurrentPool;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code tune} that describe the pool that a user has today. */
final class CurrentPoolOptions {
  private static final Pattern THREADS = Pattern.compile("(?:(\\d+)-)?(\\d+)");

  @Option(
      names = "--current-threads",
      paramLabel = "N|CORE-MAX",
      description = "Your pool's threads today, such as 50 or 10-200. It is tried and judged too.")
  private @Nullable String threads;

  @Option(
      names = "--current-queue",
      paramLabel = "N|unbounded",
      description = "The bound of its queue, which is 0 for a direct hand-off.")
  private @Nullable String queue;

  @Option(
      names = "--current-threads-first",
      description =
          "It grows before it queues. Default: only once its queue is full, as the JDK's does.")
  private boolean threadsFirst;

  /** Returns the pool, or null if none was described. */
  @Nullable CurrentPool pool(Subcommand command) {
    if (threads == null) {
      if (queue != null || threadsFirst) {
        throw command.badInput(
            (queue != null ? "--current-queue" : "--current-threads-first")
                + " needs --current-threads");
      }
      return null;
    }
    Matcher range = THREADS.matcher(threads);
    if (!range.matches()) {
      throw command.badInput(
          "--current-threads must be a number, or a core and a maximum such as 10-200, but is '"
              + threads
              + "'");
    }
    double max =
        command.within(
            "--current-threads", Double.parseDouble(range.group(2)), 1, GoalOptions.MAX_THREADS);
    double core = range.group(1) == null ? max : Double.parseDouble(range.group(1));
    if (core > max) {
      throw command.badInput("--current-threads " + threads + ": the core is above the maximum");
    }
    return new CurrentPool((int) core, (int) max, capacity(command), threadsFirst && core < max);
  }

  private int capacity(Subcommand command) {
    if (queue == null) {
      throw command.badInput("--current-threads needs --current-queue: a number, or unbounded");
    }
    if (queue.equalsIgnoreCase("unbounded")) {
      return CurrentPool.UNBOUNDED;
    }
    if (!queue.matches("-?\\d+")) {
      throw command.badInput(
          "--current-queue must be a whole number or unbounded, but is '" + queue + "'");
    }
    return (int)
        command.within("--current-queue", Double.parseDouble(queue), 0, CurrentPool.UNBOUNDED);
  }
}
