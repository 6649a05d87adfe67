package dev.millrace.stress.soak;

import dev.millrace.stress.soak.Ledger.Fate;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What has happened in the pools of a soak, against what the soak claims to make happen. */
final class Coverage {
  private static final String LATE = "a task that ran late";

  private static final List<String> OPTIONS =
      List.of("keys in order", "bulkheads", "weights", "deadlines", "a thread for each task");

  private final Map<Fate, Long> totals = new EnumMap<>(Fate.class);
  private final Set<Case> seen = new HashSet<>();
  private final Map<String, Integer> rounds = new TreeMap<>();
  private long late;

  private record Case(Route route, Fate fate) {}

  void add(Route route, Fate fate) {
    totals.merge(fate, 1L, Long::sum);
    seen.add(new Case(route, fate));
  }

  void add(Options options) {
    options.names().forEach(name -> rounds.merge(name, 1, Integer::sum));
  }

  void addLate(long tasks) {
    late += tasks;
  }

  /** Names what is claimed and has not happened. */
  List<String> gaps() {
    return Stream.of(
            Stream.of(Fate.values()).filter(fate -> !totals.containsKey(fate)),
            claimedCases().filter(claimed -> !seen.contains(claimed)),
            OPTIONS.stream().filter(option -> !rounds.containsKey(option)),
            Stream.of(LATE).filter(claimed -> late == 0))
        .flatMap(gaps -> gaps.map(Object::toString))
        .toList();
  }

  private static Stream<Case> claimedCases() {
    return Stream.of(Route.values())
        .flatMap(route -> Stream.of(Fate.values()).map(fate -> new Case(route, fate)))
        .filter(candidate -> isClaimed(candidate.route(), candidate.fate()));
  }

  /** The other fates are too rare to count on for each route. */
  private static boolean isClaimed(Route route, Fate fate) {
    boolean patient = route.givenUpAs == null;
    return switch (fate) {
      case RAN -> patient;
      case EXPIRED -> patient && route.mayExpire();
      case DISCARDED -> patient && route != Route.EXECUTE && route != Route.STAGE;
      case GIVEN_UP -> !patient;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return totals + ", " + late + " late, rounds with " + rounds;
  }
}
