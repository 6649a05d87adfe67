package dev.millrace.bench.report;

import dev.millrace.bench.profile.Profile;
import dev.millrace.bench.result.Unit;
import dev.millrace.toolkit.Numbers;
import dev.millrace.toolkit.TextTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** What {@code profile} prints. */
public final class ProfileTable {
  /** How many of each profile's methods are listed. */
  private static final int METHODS = 15;

  private final List<Profile> profiles;

  private ProfileTable(List<Profile> profiles) {
    this.profiles = profiles;
  }

  /** Returns the hottest methods, the costs of one operation, and the files, side by side. */
  public static List<String> lines(List<Profile> profiles) {
    ProfileTable table = new ProfileTable(profiles);
    List<String> lines = new ArrayList<>();
    lines.add(
        "Hottest methods, by their own time in one operation and their share of the samples:");
    lines.addAll(table.methods());
    lines.add("Samples are of the whole JVM, with the case's fixtures, so Total may exceed CPU.");
    lines.add("For each operation, under the profiler:");
    lines.addAll(table.costs());
    for (Profile profile : profiles) {
      String whose = profiles.size() == 1 ? "" : " of " + profile.name();
      lines.add("Flame graph" + whose + ": " + profile.flameGraph().toAbsolutePath());
      lines.add("Recording" + whose + ":   " + profile.recording().toAbsolutePath());
    }
    return lines;
  }

  private List<String> methods() {
    TextTable table = new TextTable();
    addRow(table, "", profile -> List.of(profile.name(), ""), "");
    List<String> hottest = hottest();
    for (String method : hottest) {
      addSamples(table, profile -> samples(profile, method), method);
    }
    addSamples(
        table,
        profile ->
            profile.totalSamples() - hottest.stream().mapToLong(m -> samples(profile, m)).sum(),
        "All other methods");
    addSamples(table, Profile::totalSamples, "Total");
    addRow(table, "", profile -> List.of(String.valueOf(profile.totalSamples()), ""), "Samples");
    return table.lines();
  }

  private List<String> hottest() {
    return profiles.stream()
        .flatMap(
            profile ->
                profile.samples().entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(METHODS))
        .map(Map.Entry::getKey)
        .distinct()
        .sorted(Comparator.comparingDouble(this::longestNanos).reversed())
        .toList();
  }

  private double longestNanos(String method) {
    return profiles.stream()
        .mapToDouble(profile -> profile.nanosPerOperation(samples(profile, method)))
        .max()
        .orElseThrow();
  }

  private List<String> costs() {
    TextTable table = new TextTable();
    if (profiles.size() > 1) {
      addCost(table, "", Profile::name);
    }
    if (profiles.stream().allMatch(profile -> profile.elapsedNanos().isPresent())) {
      addCost(table, "Elapsed", profile -> Numbers.time(profile.elapsedNanos().orElseThrow()));
    }
    addCost(table, "CPU", profile -> Numbers.time(profile.cpuNanos()));
    addCost(table, "Allocation", profile -> Figures.of(Unit.BYTES, profile.bytes()));
    addCost(
        table,
        "Context switches",
        profile ->
            profile.switches().isPresent()
                ? Numbers.number(profile.switches().getAsDouble())
                : "not counted");
    return table.lines();
  }

  private void addCost(TextTable table, String name, Function<Profile, String> cell) {
    addRow(table, "  " + name, cell.andThen(List::of), "");
  }

  private void addSamples(TextTable table, ToLongFunction<Profile> count, String name) {
    addRow(table, "", profile -> timeAndShare(profile, count.applyAsLong(profile)), name);
  }

  private void addRow(
      TextTable table, String first, Function<Profile, List<String>> cells, String last) {
    List<String> row = new ArrayList<>(List.of(first));
    profiles.stream().map(cells).forEach(row::addAll);
    row.add(last);
    table.add(row.toArray(String[]::new));
  }

  private static List<String> timeAndShare(Profile profile, long count) {
    return count == 0
        ? List.of(Figures.ABSENT, Figures.ABSENT)
        : List.of(
            Numbers.time(profile.nanosPerOperation(count)),
            String.format(
                Locale.ROOT, "%.1f%%", 100.0 * (double) count / (double) profile.totalSamples()));
  }

  private static long samples(Profile profile, String method) {
    return profile.samples().getOrDefault(method, 0L);
  }
}
