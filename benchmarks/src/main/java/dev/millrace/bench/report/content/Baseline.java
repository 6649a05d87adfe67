package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Key;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds, for each row of one input, the row that its ratio is taken against. */
final class Baseline {
  private static final int CHOICES_SHOWN = 20;

  private final String name;
  private final Function<Row, List<Key>> candidates;
  private final Map<Key, Row> rows = new HashMap<>();

  private Baseline(String name, Results results, Function<Row, List<Key>> candidates) {
    this.name = name;
    this.candidates = candidates;
    results.rows().forEach(row -> rows.putIfAbsent(row.key(), row));
  }

  /** Returns one for each input: the one that is wanted where it has that, or else its own. */
  static List<Baseline> choose(List<Results> inputs, Optional<String> wanted) {
    List<Baseline> chosen = new ArrayList<>();
    boolean found = wanted.isEmpty();
    for (Results results : inputs) {
      Optional<Baseline> named = wanted.flatMap(name -> named(name, results));
      found |= named.isPresent();
      chosen.add(named.orElseGet(() -> own(results)));
    }
    if (!found) {
      throw new UnknownBaselineException(
          "Unknown baseline '" + wanted.orElseThrow() + "': choose from " + choices(inputs));
    }
    return chosen;
  }

  /** Returns what it is called, which is empty if there is none. */
  String name() {
    return name;
  }

  /** Returns a row's baseline, which may be that row itself. */
  Optional<Row> of(Row row) {
    return candidates.apply(row).stream().map(rows::get).filter(Objects::nonNull).findFirst();
  }

  /** Returns the id of the pool that the ratios of a run's case are taken against. */
  String idOn(PlannedCase plannedCase, RunDescription run) {
    return idOn(plannedCase, run, name);
  }

  boolean is(Row row) {
    return of(row).filter(baseline -> baseline.key().equals(row.key())).isPresent();
  }

  Optional<Ratio> ratio(Row row, Metric metric) {
    return is(row) ? Optional.empty() : of(row).flatMap(baseline -> row.over(baseline, metric));
  }

  private static Baseline own(Results results) {
    return results
        .run()
        .map(run -> contender(run.baseline(), results))
        .orElseGet(() -> new Baseline("", results, row -> List.of()));
  }

  private static Optional<Baseline> named(String name, Results results) {
    if (results.run().isPresent()) {
      String id = name.replaceFirst("^contender=", "");
      return results.run().get().contender(id).map(info -> contender(id, results));
    }
    return method(name, results).or(() -> parameter(name, results));
  }

  private static Baseline contender(String id, Results results) {
    RunDescription run = results.run().orElseThrow();
    return new Baseline(
        id,
        results,
        row ->
            run.caseNamed(row.group()).stream()
                .map(plannedCase -> with(row.key(), "contender", idOn(plannedCase, run, id)))
                .toList());
  }

  /** A case that the wanted pool did not enter keeps its own baseline. */
  private static String idOn(PlannedCase plannedCase, RunDescription run, String wanted) {
    return plannedCase.contenders().contains(wanted) ? wanted : run.baselineOf(plannedCase);
  }

  /** A method of this name in the row's own class, or else the only one that there is. */
  private static Optional<Baseline> method(String name, Results results) {
    Map<String, String> byClass = new HashMap<>();
    for (Row row : results.rows()) {
      String benchmark = row.key().benchmark();
      if (("." + benchmark).endsWith("." + name)) {
        byClass.put(Names.owner(benchmark), benchmark);
      }
    }
    if (byClass.isEmpty()) {
      return Optional.empty();
    }
    String only = byClass.size() == 1 ? byClass.values().iterator().next() : "";
    return Optional.of(
        new Baseline(
            name,
            results,
            row -> {
              Key key = row.key();
              String benchmark = byClass.getOrDefault(Names.owner(key.benchmark()), only);
              return Stream.of(key.params(), Map.<String, String>of())
                  .map(params -> key.with(benchmark, params))
                  .toList();
            }));
  }

  private static Optional<Baseline> parameter(String name, Results results) {
    List<Map.Entry<String, String>> matches =
        params(results)
            .filter(param -> name.equals(param.getValue()) || name.equals(Names.param(param)))
            .distinct()
            .toList();
    if (matches.size() > 1) {
      throw new UnknownBaselineException(
          "The baseline '" + name + "' could be " + listed(matches.stream().map(Names::param)));
    }
    return matches.stream()
        .findFirst()
        .map(
            param ->
                new Baseline(
                    Names.param(param),
                    results,
                    row -> List.of(with(row.key(), param.getKey(), param.getValue()))));
  }

  private static Key with(Key key, String param, String value) {
    Map<String, String> params = new TreeMap<>(key.params());
    params.put(param, value);
    return key.with(key.benchmark(), params);
  }

  private static Stream<Map.Entry<String, String>> params(Results results) {
    return results.rows().stream().flatMap(row -> row.key().params().entrySet().stream());
  }

  private static String choices(List<Results> inputs) {
    return listed(
        inputs.stream()
            .flatMap(
                results ->
                    results.run().isPresent()
                        ? results.run().get().contenders().stream().map(ContenderInfo::id)
                        : Stream.concat(
                            results.rows().stream().map(row -> Names.last(row.key().benchmark())),
                            params(results).map(Names::param))));
  }

  private static String listed(Stream<String> names) {
    return Names.some(names.distinct().toList(), CHOICES_SHOWN);
  }
}
