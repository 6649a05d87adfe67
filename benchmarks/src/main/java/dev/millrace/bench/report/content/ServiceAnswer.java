package dev.millrace.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.contender.DeadlinePools;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.PhaseWaits;
import dev.millrace.bench.result.ServiceResult;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Cell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Works out an {@link Answer} from a service case, which has scores and no intervals. */
final class ServiceAnswer {

  private ServiceAnswer() {}

  static Optional<Answer> of(ServiceScores scores) {
    List<String> ranking = scores.ranking(Role.SUBJECT, Role.BASELINE, Role.PEER, Role.PLUGIN);
    if (ranking.size() < 2) {
      return Optional.empty();
    }
    Input input = scores.input();
    PlannedCase plannedCase = scores.result().plannedCase();
    String leader = ranking.get(0);
    List<String> level =
        ranking.stream()
            .filter(id -> !scores.isClearlyAbove(scores.score(leader), scores.score(id)))
            .sorted(
                Comparator.comparingDouble(id -> scores.typicalWait(id).orElse(Double.MAX_VALUE)))
            .toList();
    List<String> alwaysShown = input.idsWithRole(Role.SUBJECT, Role.PLUGIN);
    // A rival that falls behind shows the fault of one setting, and not the best that it can do.
    List<String> shown =
        Stream.concat(level.stream(), ranking.stream().filter(alwaysShown::contains))
            .distinct()
            .toList();
    List<String> chosen =
        level.size() == ranking.size() ? List.of() : level.stream().limit(2).toList();
    int rounds = requireNonNull(scores.result().timelines().get(leader)).size();
    return Optional.of(
        new Answer(
            plannedCase,
            chosen.isEmpty()
                ? Answer.choiceOf("Little difference", "")
                : Answer.choiceOf(input, chosen),
            margin(scores, shown),
            Cell.of(
                "No interval: " + Text.count(rounds, "round"),
                level.size() == 1 ? "" : level.size() + " pools are within 5 points of the best."),
            Answer.cpuOf(input, plannedCase, shown),
            caveats(scores.result(), chosen),
            chosen.stream()
                .flatMap(id -> new ServiceLosses(scores).largestOf(id, ranking, level).stream())
                .toList()));
  }

  private static List<String> caveats(ServiceResult result, List<String> chosen) {
    List<String> caveats = new ArrayList<>();
    if (!result.timelines().containsKey(DeadlinePools.JDK_SHORT)) {
      caveats.add("no JDK pool with a short queue was measured");
    }
    if (chosen.stream()
        .flatMap(id -> result.scores(id).stream())
        .flatMap(score -> score.outcomes().stream())
        .anyMatch(seen -> seen.untold() > 0)) {
      caveats.add("the caller of a skipped task is never told");
    }
    return caveats;
  }

  private static Cell margin(ServiceScores scores, List<String> shown) {
    List<String> statements = new ArrayList<>();
    for (String id : shown) {
      String percent = Math.round(100 * scores.score(id)) + "%";
      OptionalDouble wait = scores.typicalWait(id);
      String millis =
          wait.isEmpty() ? "" : PhaseWaits.millis(Math.round(wait.getAsDouble())) + " ms";
      statements.add(
          statements.isEmpty()
              ? percent
                  + " of capacity in its worst phase"
                  + (wait.isEmpty() ? "" : ", with a typical wait of " + millis)
              : percent + (wait.isEmpty() ? "" : " and " + millis) + " for " + PoolNames.of(id));
    }
    return Answer.listed(statements);
  }
}
