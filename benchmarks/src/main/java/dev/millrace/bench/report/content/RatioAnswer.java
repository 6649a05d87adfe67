package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Interval;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Cell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out an {@link Answer} from the ratios of the pool that leads a case. */
final class RatioAnswer {
  /** A lead that is no larger is not worth a change of pool. */
  private static final double NEGLIGIBLE = 1.05;

  /** It has no limit on threads, so it is no candidate, but a reader may not need a limit. */
  private static final String VIRTUAL_THREADS = "virtual";

  private final CaseResults deciding;
  private final Row leader;

  /** The narrowest comes first. */
  private final List<Lead> leads;

  /** The deciding row, and every other of this kind of work. One case can flatter a pool. */
  private final List<CaseResults> rows;

  /** The leader's ratio over another pool. */
  private record Lead(String over, Ratio ratio) {
    boolean is(Verdict verdict) {
      return ratio.is(verdict);
    }

    Interval interval() {
      return ratio.interval().orElseThrow();
    }
  }

  private RatioAnswer(List<CaseResults> cases, Row leader) {
    this.deciding = cases.get(0);
    this.leader = leader;
    this.leads = leadsOf(leader, deciding);
    this.rows = cases;
  }

  /** Returns the answer that the first of these results gives, and that the others qualify. */
  static Optional<Answer> of(List<CaseResults> cases) {
    return cases.get(0).candidates().stream()
        .findFirst()
        .map(leader -> new RatioAnswer(cases, leader))
        .filter(answer -> !answer.leadsOverRivals().isEmpty())
        .map(RatioAnswer::answer);
  }

  private static List<Lead> leadsOf(Row own, CaseResults measured) {
    return measured.candidates().stream()
        .filter(other -> !other.member().equals(own.member()))
        .flatMap(
            other ->
                own
                    .over(other, measured.metric())
                    .map(ratio -> new Lead(other.member(), ratio))
                    .stream())
        .sorted(Comparator.comparingDouble(lead -> lead.ratio().estimate()))
        .toList();
  }

  private Answer answer() {
    if (leads.stream().anyMatch(lead -> lead.ratio().verdict().isEmpty())) {
      return withMargin(
          Answer.choiceOf("No verdict", PoolNames.of(leader.member()) + " came first."),
          List.of(),
          leadsOverRivals().get(0),
          Cell.of("Unknown: that needs two forks"));
    }
    List<Lead> usual = leadsOverUsualChoices();
    if (!usual.isEmpty()
        && usual.stream().allMatch(lead -> lead.ratio().estimate() <= NEGLIGIBLE)) {
      return noDifference(usual);
    }
    List<Lead> level = leadsOverRivals().stream().filter(lead -> !lead.is(Verdict.FASTER)).toList();
    return level.isEmpty() ? clearLead() : sharedLead(level);
  }

  private Answer clearLead() {
    Lead narrowest = leadsOverRivals().get(0);
    List<String> chosen = List.of(leader.member());
    return withMargin(
        Answer.choiceOf(deciding.input(), chosen),
        chosen,
        narrowest,
        Cell.of("Sure: " + PageFormat.interval(narrowest.interval()) + "×"));
  }

  private Answer sharedLead(List<Lead> level) {
    Lead rival = level.get(0);
    String more =
        level.size() == 1 ? "" : Text.count(level.size() - 1, "other pool") + " may be as fast.";
    List<String> chosen = List.of(leader.member(), rival.over());
    return withMargin(
        Answer.choiceOf(deciding.input(), chosen),
        chosen,
        rival,
        Cell.of(
            (rival.is(Verdict.SAME) ? "Level: " : "Too close to call: ")
                + PageFormat.interval(rival.interval())
                + "×",
            more));
  }

  private Answer noDifference(List<Lead> usual) {
    double gap = usual.stream().mapToDouble(lead -> lead.ratio().estimate()).max().orElseThrow();
    double most = usual.stream().mapToDouble(lead -> lead.interval().high()).max().orElseThrow();
    List<String> ids = deciding.input().usualChoices(deciding.plannedCase());
    return new Answer(
        deciding.plannedCase(),
        Answer.choiceOf(most <= NEGLIGIBLE ? "No difference" : "Little difference", ""),
        Cell.of(
            "Within " + percent(gap) + " of the best",
            ids.stream().map(PoolNames::of).collect(Collectors.joining(" and ", "For ", ""))),
        Cell.of((most <= NEGLIGIBLE ? "Sure: at most " : "Unsure: up to ") + percent(most), ""),
        Answer.cpuOf(deciding.input(), deciding.plannedCase(), ids),
        caveats(List.of()),
        lossesOf(ids));
  }

  /** Gives the lead over the rival, and then over Millrace and the JDK's pool. */
  private Answer withMargin(Cell choice, List<String> chosen, Lead rival, Cell certainty) {
    List<Lead> shown =
        Stream.concat(Stream.of(rival), leadsOverUsualChoices().stream()).distinct().toList();
    List<String> ids =
        Stream.concat(Stream.of(leader.member()), shown.stream().map(Lead::over)).toList();
    return new Answer(
        deciding.plannedCase(),
        choice,
        Answer.listed(shown.stream().map(RatioAnswer::describe).toList()),
        certainty,
        Answer.cpuOf(deciding.input(), deciding.plannedCase(), ids),
        caveats(chosen),
        lossesOf(chosen));
  }

  private List<Lead> leadsOverRivals() {
    return leads.stream().filter(lead -> deciding.areRivals(leader.member(), lead.over())).toList();
  }

  private List<Lead> leadsOverUsualChoices() {
    List<String> ids = deciding.input().usualChoices(deciding.plannedCase());
    return leads.stream().filter(lead -> ids.contains(lead.over())).toList();
  }

  private List<Loss> lossesOf(List<String> pools) {
    return pools.stream().flatMap(pool -> Loss.largestOf(pool, rows).stream()).toList();
  }

  /** A pool has no loss on a case that it cannot run, so that is said apart. */
  private Optional<String> inability(String pool) {
    return rows.stream()
        .map(CaseResults::plannedCase)
        .filter(each -> each.unable().containsKey(pool))
        .findFirst()
        .map(
            each ->
                "“%s” rules out %s, which %s"
                    .formatted(CaseNames.of(each), PoolNames.of(pool), each.unable().get(pool)));
  }

  private List<String> caveats(List<String> chosen) {
    List<String> caveats = new ArrayList<>();
    chosen.forEach(pool -> inability(pool).ifPresent(caveats::add));
    deciding
        .row(VIRTUAL_THREADS)
        .flatMap(virtual -> virtual.over(leader, deciding.metric()))
        .filter(ratio -> ratio.is(Verdict.FASTER))
        .map(ratio -> PageFormat.times(ratio.estimate()))
        .ifPresent(
            times -> caveats.add("virtual threads, with no limit, are " + times + " as fast"));
    return caveats;
  }

  private static String describe(Lead lead) {
    return PageFormat.times(lead.ratio().estimate()) + " over " + PoolNames.of(lead.over());
  }

  /** It rounds up, since it is a bound. */
  private static String percent(double ratio) {
    return Math.max(1, (long) Math.ceil(100 * (ratio - 1))) + "%";
  }
}
