package dev.millrace.tune.cli;

import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.NewFolders;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import dev.millrace.toolkit.cli.TimeConverter;
import dev.millrace.toolkit.page.Page;
import dev.millrace.toolkit.page.PageFolder;
import dev.millrace.tune.BadTuningException;
import dev.millrace.tune.CurrentPool;
import dev.millrace.tune.Goal;
import dev.millrace.tune.Tuner;
import dev.millrace.tune.Tuning;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sizes a pool by measurement. */
@Command(
    name = "tune",
    description =
        "Finds the fewest threads, and the bounds of the queue and its wait, with which a pool meets a goal for latency."
            + " It runs real trials, so leave the machine alone meanwhile.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:There is a recommendation",
      "1:This machine cannot meet the goal, and the output says why",
      "2:Bad input",
      Errors.TOOL_FAILED_HELP
    })
public final class TuneCommand extends Subcommand {
  @Mixin private TaskOptions task = new TaskOptions();
  @Mixin private GoalOptions goal = new GoalOptions();
  @Mixin private CurrentPoolOptions current = new CurrentPoolOptions();

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "The longest that it may take. Default: 2m.")
  private Duration budget = Duration.ofMinutes(2);

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the page goes. Default: a new folder under ./tunings/.")
  private @Nullable Path out;

  @Option(names = "--json", description = "Print one JSON object in place of the text.")
  private boolean json;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (budget.compareTo(Tuner.LEAST_BUDGET) < 0) {
      throw badInput("--budget must be at least " + Tuner.LEAST_BUDGET.toSeconds() + "s");
    }
    Goal wanted = goal.goal(this);
    if (wanted.downstreamLimit() != null && !task.mayBlock()) {
      throw badInput("--downstream-limit needs --blocking, the time spent downstream, or --task");
    }
    CurrentPool pool = current.pool(this);
    Tuner tuner = new Tuner(wanted, budget);
    requirePlaceForPage();
    PrintWriter results = out();
    PrintStream standardOut = System.out;
    // What a user's task prints must stay out of the results.
    System.setOut(System.err);
    try {
      Tuning tuning = tuner.tune(task.job(this, tuner.preparationNanos()), pool, err()::println);
      show(tuning, results);
      return tuning.recommends() ? ExitCode.OK : ExitCode.SOFTWARE;
    } catch (BadTuningException e) {
      throw badInput(String.valueOf(e.getMessage()));
    } finally {
      System.setOut(standardOut);
    }
  }

  /** Checks that the page can be saved before the trials run, and not two minutes later. */
  private void requirePlaceForPage() throws IOException {
    Path place = (out == null ? Path.of("tunings") : out).toAbsolutePath();
    if (out != null) {
      new PageFolder(out).requireFree();
    }
    while (!Files.exists(place)) {
      place = Objects.requireNonNull(place.getParent());
    }
    if (!Files.isDirectory(place) || !Files.isWritable(place)) {
      throw new BadFileException(place, "not a folder that the page can be written in");
    }
  }

  private void show(Tuning tuning, PrintWriter results) {
    Optional<Path> page = tuning.page().flatMap(this::save);
    if (json) {
      results.println(tuning.json(page));
    } else {
      tuning.text().forEach(results::println);
      page.ifPresent(path -> results.println("Page: " + path));
    }
  }

  /** If the page cannot be saved, the result is still printed. */
  private Optional<Path> save(Page page) {
    try {
      PageFolder folder =
          new PageFolder(out != null ? out : NewFolders.under(Path.of("tunings"), Instant.now()));
      folder.save(page, Map.of());
      return Optional.of(folder.index().toAbsolutePath().normalize());
    } catch (IOException e) {
      err().println(Text.plain("The page could not be saved: " + Errors.explain(e)));
      return Optional.empty();
    }
  }
}
