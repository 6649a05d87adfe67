package dev.millrace.bench.result;

import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The old side of {@code run --against}.
 *
 * @param results what the other build measured
 * @param allowMissing whether the run was given {@code --allow-missing}
 */
public record OtherBuild(Results results, boolean allowMissing) {
  /** Returns the empty file by which a run folder remembers {@code --allow-missing}. */
  public static Path allowMissingFile(RunFolder own) {
    return own.against().path().resolve("allow-missing");
  }

  /** Reads the other side of a run, if its folder holds one with the same pairing id. */
  static Optional<OtherBuild> read(RunFolder own, Path source) throws IOException {
    RunFolder other = own.against();
    if (!Files.exists(other.descriptionFile())
        || !other.description().pairingId().equals(own.description().pairingId())) {
      return Optional.empty();
    }
    return Optional.of(
        new OtherBuild(RunReader.read(other, source), Files.exists(allowMissingFile(own))));
  }
}
