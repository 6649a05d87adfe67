package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Role;
import dev.millrace.toolkit.Machine;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
 * @param rounds how many rounds every contender gets
 * @param baseline the id of the contender that general pools' ratios are taken against
 * @param contenders everyone that a case names
 * @param cases what was planned for each round
 * @param failures the forks that gave no result
 * @param busyRounds the rounds at whose start other programs were using the machine
 * @param pairingId the same in all folders whose forks took turns with each other; empty if none
 *     did
 * @param sampling null unless the run adds rounds where they are needed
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
    List<ContenderInfo> contenders,
    List<PlannedCase> cases,
    List<Failure> failures,
    List<Integer> busyRounds,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String pairingId,
    @JsonSetter(nulls = Nulls.SET) @Nullable Sampling sampling) {
  /** The most rounds that a run can have. */
  public static final int MAX_ROUNDS = 1_000;

  /** The rounds of a service case, unless the user fixes them. Its forks are long. */
  public static final int SERVICE_ROUNDS = 2;

  static final int FORMAT_VERSION = 1;

  /** Checks the rounds, since a reader looks for the files of each. */
  public RunDescription {
    if (rounds < 1 || rounds > MAX_ROUNDS) {
      throw new IllegalArgumentException(
          "rounds must be from 1 to " + MAX_ROUNDS + ", not " + rounds);
    }
  }

  /** Describes a run that begins now, and has one round until it is {@link #planned}. */
  public static RunDescription of(Catalogue catalogue, Selection selection, List<String> jvmFlags) {
    List<PlannedCase> cases = selection.planCases(catalogue);
    List<ContenderInfo> named =
        catalogue.contenders().stream()
            .filter(each -> cases.stream().anyMatch(plannedCase -> names(plannedCase, each.id())))
            .toList();
    return new RunDescription(
        FORMAT_VERSION,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        catalogue.machine(),
        jvmFlags,
        catalogue.build(),
        selection,
        1,
        Contenders.baseline().id(),
        named,
        cases,
        List.of(),
        List.of(),
        "",
        null);
  }

  /** Returns this with the rest of its plan. */
  public RunDescription planned(int rounds, String pairingId, @Nullable Sampling sampling) {
    return copy(rounds, failures, busyRounds, pairingId, sampling);
  }

  /** Returns whether the forks of each round took turns, so that they can be compared in pairs. */
  public boolean paired() {
    return !pairingId.isEmpty();
  }

  /** Returns the highest round that any fork can have. */
  public int lastRound() {
    return sampling == null ? rounds : Math.max(rounds, sampling.lastRound());
  }

  /** Returns the rounds that every contender gets on a case. */
  public int roundsOf(PlannedCase plannedCase) {
    return plannedCase.service() && sampling != null ? Math.min(rounds, SERVICE_ROUNDS) : rounds;
  }

  /** Returns the forks that a contender must have on a case. */
  public List<Fork> forks(PlannedCase plannedCase, String contender) {
    return forksUpTo(roundsOf(plannedCase), plannedCase, contender);
  }

  /** Returns those, and the ones that it may have had in added rounds. */
  public List<Fork> possibleForks(PlannedCase plannedCase, String contender) {
    return forksUpTo(lastRound(), plannedCase, contender);
  }

  private static List<Fork> forksUpTo(int last, PlannedCase plannedCase, String contender) {
    return IntStream.rangeClosed(1, last)
        .mapToObj(round -> new Fork(round, plannedCase, contender))
        .toList();
  }

  /** Returns whether this contender failed on this case, in any round. */
  public boolean failed(PlannedCase plannedCase, String contender) {
    return failures.stream().anyMatch(failure -> failure.concerns(plannedCase, contender));
  }

  /**
   * Returns the id of the contender that a case's ratios are taken against; empty if none. Where a
   * family's baseline was not entered, its first peer stands in.
   */
  public String baselineOf(PlannedCase plannedCase) {
    return plannedCase.general()
        ? baseline
        : contenders.stream()
            .filter(each -> each.peer() && each.family().equals(plannedCase.family()))
            .min(Comparator.comparing(ContenderInfo::role))
            .map(ContenderInfo::id)
            .orElse("");
  }

  /** Returns the ids of Millrace's own pools in a case. Most cases have one. */
  public List<String> subjectsOf(PlannedCase plannedCase) {
    return plannedCase.contenders().stream()
        .filter(id -> contender(id).filter(each -> each.role() == Role.SUBJECT).isPresent())
        .toList();
  }

  /** Returns the case with this id, if the run has it. */
  public Optional<PlannedCase> caseNamed(String id) {
    return cases.stream().filter(each -> each.id().equals(id)).findFirst();
  }

  /** Returns what the run says of a contender. */
  public Optional<ContenderInfo> contender(String id) {
    return contenders.stream().filter(each -> each.id().equals(id)).findFirst();
  }

  RunDescription with(Failure failure) {
    return with(Stream.concat(failures.stream(), Stream.of(failure)).toList(), busyRounds);
  }

  RunDescription withBusyRound(int round) {
    return with(failures, Stream.concat(busyRounds.stream(), Stream.of(round)).distinct().toList());
  }

  RunDescription withProgress(Duration spent, int round) {
    return planned(rounds, pairingId, sampling == null ? null : sampling.after(spent, round));
  }

  private RunDescription with(List<Failure> failures, List<Integer> busyRounds) {
    return copy(rounds, failures, busyRounds, pairingId, sampling);
  }

  private RunDescription copy(
      int rounds,
      List<Failure> failures,
      List<Integer> busyRounds,
      String pairingId,
      @Nullable Sampling sampling) {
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
        busyRounds,
        pairingId,
        sampling);
  }

  private static boolean names(PlannedCase plannedCase, String contender) {
    return plannedCase.contenders().contains(contender)
        || plannedCase.unable().containsKey(contender);
  }
}
