package dev.millrace.bench.run;

import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Role;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The content of {@code run.json}: what JMH's own files leave out. Fields may be added within a
 * format version, as optional ones, but never renamed or removed.
 *
 * @param formatVersion the version of the folder's format
 * @param date when the run began, in ISO 8601 and UTC
 * @param machine where it ran
 * @param jvmFlags the flags of each measured JVM
 * @param build the code that was measured
 * @param selection what the user asked for
 * @param rounds how many rounds were planned
 * @param baseline the id of the contender that general pools' ratios are taken against
 * @param contenders everyone that a case names
 * @param cases what was planned for each round
 * @param failures the forks that gave no result
 * @param busyRounds the rounds at whose start other programs were using the machine
 */
public record RunDescription(
    int formatVersion,
    String date,
    Machine machine,
    List<String> jvmFlags,
    Build build,
    Selection selection,
    int rounds,
    String baseline,
    List<Entrant> contenders,
    List<Lineup> cases,
    List<Failure> failures,
    List<Integer> busyRounds) {
  /** The most rounds that a run can have. */
  public static final int MAX_ROUNDS = 1_000;

  static final int FORMAT_VERSION = 1;

  /** Checks the rounds, since a reader looks for the files of each. */
  public RunDescription {
    if (rounds < 1 || rounds > MAX_ROUNDS) {
      throw new IllegalArgumentException(
          "rounds must be from 1 to " + MAX_ROUNDS + ", not " + rounds);
    }
  }

  /** Describes a run that begins now. */
  public static RunDescription of(Catalogue catalogue, Selection selection, int rounds) {
    List<Lineup> cases = selection.lineUp(catalogue);
    List<Entrant> named =
        catalogue.contenders().stream()
            .filter(each -> cases.stream().anyMatch(lineup -> names(lineup, each.id())))
            .toList();
    return new RunDescription(
        FORMAT_VERSION,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        catalogue.machine(),
        JmhArguments.JVM_FLAGS,
        catalogue.build(),
        selection,
        rounds,
        Contenders.baseline().id(),
        named,
        cases,
        List.of(),
        List.of());
  }

  /** Returns every planned fork of a contender on a case. */
  public List<Fork> forks(Lineup lineup, String contender) {
    return IntStream.rangeClosed(1, rounds)
        .mapToObj(round -> new Fork(round, lineup, contender))
        .toList();
  }

  /** Returns whether this contender failed on this case, in any round. */
  public boolean failed(Lineup lineup, String contender) {
    return failures.stream().anyMatch(failure -> failure.concerns(lineup, contender));
  }

  /** Returns the id of the contender that a case's ratios are taken against; empty if none. */
  public String baselineOf(Lineup lineup) {
    return lineup.general()
        ? baseline
        : contenders.stream()
            .filter(each -> each.role() == Role.BASELINE && each.family().equals(lineup.family()))
            .map(Entrant::id)
            .findFirst()
            .orElse("");
  }

  /** Returns what the run says of a contender. */
  public Optional<Entrant> contender(String id) {
    return contenders.stream().filter(each -> each.id().equals(id)).findFirst();
  }

  RunDescription with(Failure failure) {
    return with(Stream.concat(failures.stream(), Stream.of(failure)).toList(), busyRounds);
  }

  RunDescription withBusyRound(int round) {
    return with(failures, Stream.concat(busyRounds.stream(), Stream.of(round)).distinct().toList());
  }

  private RunDescription with(List<Failure> failures, List<Integer> busyRounds) {
    return new RunDescription(
        formatVersion,
        date,
        machine,
        jvmFlags,
        build,
        selection,
        rounds,
        baseline,
        contenders,
        cases,
        failures,
        busyRounds);
  }

  private static boolean names(Lineup lineup, String contender) {
    return lineup.contenders().contains(contender) || lineup.unable().containsKey(contender);
  }
}
