package dev.millrace.bench.report;

import dev.millrace.bench.profile.Profile;
import dev.millrace.bench.result.Unit;
import dev.millrace.toolkit.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What {@code profile} prints. */
public final class ProfileTable {
  private static final int METHODS = 15;

  private ProfileTable() {}

  /** Returns the hottest methods, the costs of one operation, and where the files are. */
  public static List<String> lines(Profile profile) {
    long total = profile.samples().values().stream().mapToLong(Long::longValue).sum();
    List<String> lines = new ArrayList<>();
    lines.add("Hottest methods, by their own share of " + total + " samples:");
    profile.samples().entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(METHODS)
        .map(
            each ->
                String.format(
                    Locale.ROOT, "  %5.1f%%  %s", 100.0 * each.getValue() / total, each.getKey()))
        .forEach(lines::add);
    lines.add("For each operation, under the profiler:");
    lines.add("  CPU               " + Figures.of(Unit.NANOS, profile.cpuNanos()));
    lines.add("  Allocation        " + Figures.of(Unit.BYTES, profile.bytes()));
    lines.add(
        "  Context switches  "
            + (profile.switches().isPresent()
                ? Numbers.number(profile.switches().getAsDouble())
                : "not counted on this operating system"));
    lines.add("Flame graph: " + profile.flameGraph().toAbsolutePath());
    lines.add("Recording:   " + profile.recording().toAbsolutePath());
    return lines;
  }
}
