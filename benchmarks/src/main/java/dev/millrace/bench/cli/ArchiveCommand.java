package dev.millrace.bench.cli;

import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.RunArchive;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.cli.Errors;
import dev.millrace.toolkit.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Packs a run folder into one file. */
@Command(
    name = "archive",
    description =
        "Packs a run folder into one zip file, which report, compare and run --resume take in its"
            + " place. The folder stays.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:The archive is written", "2:Bad input", Errors.TOOL_FAILED_HELP})
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ArchiveCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "The run folder.")
  private Path folder;

  @Option(
      names = "--out",
      paramLabel = "FILE.zip",
      description = "The archive, which must be new. Default: DIR.zip.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    Path archive =
        out != null ? out : Path.of(folder.toAbsolutePath().normalize() + RunArchive.ENDING);
    if (!RunArchive.isArchive(archive)) {
      throw badInput("--out must name a file that ends in " + RunArchive.ENDING);
    }
    if (Files.isRegularFile(folder)) {
      throw new BadFileException(folder, "a file, where a run folder is needed");
    }
    // A damaged run is refused now, while its owner still has the folder.
    Results.read(folder);
    new RunArchive(archive).pack(new RunFolder(folder));
    out().println("Archive: " + archive.toAbsolutePath().normalize());
    return ExitCode.OK;
  }
}
