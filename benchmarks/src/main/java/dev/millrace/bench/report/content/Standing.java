package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.PhaseFigures;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Section;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How one of Millrace's pools stands against the best peer, on one row.
 *
 * @param title the row
 * @param figure the ratio, or else the two scores
 * @param peer the best peer's id
 * @param verdict unclear, too, if there is a single fork
 * @param loss its size, if the pool is behind
 */
record Standing(Cell title, Cell figure, String peer, Verdict verdict, Optional<Loss> loss) {
  /** Returns the standing on each row that has a best peer: of speed, of cost, and of a service. */
  static List<Standing> allOf(Input input) {
    return Stream.concat(
            CaseResults.bySubject(input).stream().flatMap(measured -> of(measured).stream()),
            input.results().services().stream()
                .flatMap(result -> of(new ServiceScores(input, result))))
        .toList();
  }

  private static Optional<Standing> of(CaseResults measured) {
    return measured
        .subject()
        .flatMap(own -> measured.bestPeer().flatMap(peer -> of(measured, own, peer)));
  }

  private static Optional<Standing> of(CaseResults measured, Row own, Row peer) {
    String costs = "against " + PageFormat.figure(measured.sample(peer));
    return measured
        .ratio(own, peer)
        .map(
            ratio ->
                new Standing(
                    measured.briefTitle(),
                    measured.ranked()
                        ? PageFormat.full(ratio, measured.metric())
                        : PageFormat.judged(
                            PageFormat.figure(measured.sample(own)), costs, ratio.verdict()),
                    peer.member(),
                    ratio.verdict().orElse(Verdict.INCONCLUSIVE),
                    Loss.of(measured, own, peer)));
  }

  private static Stream<Standing> of(ServiceScores scores) {
    return scores.ranking(Role.PEER).isEmpty()
        ? Stream.empty()
        : scores.ranking(Role.SUBJECT).stream()
            .map(own -> of(scores, own, scores.ranking(Role.BASELINE, Role.PEER).get(0)));
  }

  private static Standing of(ServiceScores scores, String own, String peer) {
    PlannedCase plannedCase = scores.result().plannedCase();
    Optional<Loss> loss = new ServiceLosses(scores).inWorstPhase(own, peer);
    boolean ahead = scores.isClearlyAbove(scores.score(own), scores.score(peer));
    Verdict verdict = loss.isPresent() ? Verdict.SLOWER : ahead ? Verdict.FASTER : Verdict.SAME;
    return new Standing(
        new Cell(
            CaseNames.of(plannedCase, "worst phase") + ": " + PoolNames.of(own),
            plannedCase.id(),
            "words",
            Section.anchorOf(plannedCase.id())),
        PageFormat.judged(
            PhaseFigures.share(scores.score(own)),
            "against " + PhaseFigures.share(scores.score(peer)),
            Optional.of(verdict)),
        peer,
        verdict,
        loss);
  }
}
