package dev.millrace.bench.run;

import dev.millrace.bench.contender.Contenders;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/**
 * The content of {@code run.json}: what JMH's own files leave out. Fields may be added within a
 * format version, but never renamed or removed.
 *
 * @param formatVersion the version of the folder's format
 * @param date when the run began, in ISO 8601 and UTC
 * @param machine where it ran
 * @param jvmFlags the flags of each measured JVM
 * @param build the code that was measured
 * @param preset the preset's name
 * @param rounds how many rounds were planned
 * @param baseline the id of the contender that ratios are taken against
 * @param cases what was planned for each round
 * @param failures the forks that gave no result
 */
public record RunDescription(
    int formatVersion,
    String date,
    Machine machine,
    List<String> jvmFlags,
    Build build,
    String preset,
    int rounds,
    String baseline,
    List<Lineup> cases,
    List<Failure> failures) {
  private static final int FORMAT_VERSION = 1;

  /** Describes a run that begins now, on this machine. */
  static RunDescription of(Plan plan) {
    return new RunDescription(
        FORMAT_VERSION,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        Machine.current(),
        JmhCommand.JVM_FLAGS,
        Build.current(),
        plan.preset().toString(),
        plan.rounds(),
        Contenders.baseline().id(),
        plan.lineups(),
        List.of());
  }

  /** Returns whether this contender failed on this case, in any round. */
  public boolean failed(Lineup lineup, String contender) {
    return failures.stream().anyMatch(failure -> failure.concerns(lineup, contender));
  }

  RunDescription with(Failure failure) {
    return new RunDescription(
        formatVersion,
        date,
        machine,
        jvmFlags,
        build,
        preset,
        rounds,
        baseline,
        cases,
        Stream.concat(failures.stream(), Stream.of(failure)).toList());
  }
}
