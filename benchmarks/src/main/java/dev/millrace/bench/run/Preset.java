package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Reach;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A choice of what to run, and how thoroughly. */
public enum Preset {
  /** The headline comparison, in under five minutes. */
  QUICK,
  /** Every case for the closest peers, and the main cases for everyone, in about 85 minutes. */
  FULL,
  /** Curves over workers, submitters and the length of a task, in 20 minutes. */
  SCALING,
  /** Every case on every contender once, unforked: it shows that they work, with no figures. */
  SMOKE;

  /** With Millrace and the baseline, these give one pool of each design. */
  private static final Set<String> OTHER_DESIGNS = Set.of("lock-condition", "fork-join");

  /** Each of these is the fastest peer on some case, so a lead without both would flatter. */
  private static final Set<String> OVER_JCTOOLS = Set.of("jctools", "jctools-spinning");

  /** Millrace's strongest rivals, and Millrace without the spinning that some leads come from. */
  private static final Map<String, Set<String>> QUICK_GUESTS =
      Map.of(
          "submit.execute",
          Set.of("jctools"),
          "throughput.empty-1",
          Set.of("jctools"),
          "roundTrip.single",
          Set.of("millrace-no-spin", "jctools-spinning"),
          "throughput.empty-4",
          Set.of("millrace-no-spin"));

  private static final Set<String> CLOSEST_PEERS =
      Set.of(
          "jdk-array",
          "fork-join",
          "lock-condition",
          "jdk-conversant",
          "jboss",
          "threadly",
          "jctools",
          "jctools-spinning");

  /** These run only where a case names them, though others of their kind run all its cases. */
  private static final Set<String> ONLY_AS_GUESTS = Set.of("millrace-scheduler-slack");

  private static final Duration UNFORKED = Duration.ofMillis(200);

  /** Returns how long it measures unless told otherwise. Starting and reporting come on top. */
  public Duration budget() {
    return switch (this) {
      case FULL -> Duration.ofMinutes(85);
      case SCALING -> Duration.ofMinutes(20);
      default -> Duration.ofSeconds(270);
    };
  }

  /** Returns whether its scores mean anything. */
  public boolean measures() {
    return this != SMOKE;
  }

  /** Returns its name on the command line and in run folders. */
  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns whether it runs this case. */
  public boolean includes(BenchmarkCase benchmarkCase) {
    return switch (this) {
      case QUICK -> benchmarkCase.reach().covers(Reach.QUICK);
      case FULL -> !benchmarkCase.onlyIfNamed();
      case SCALING -> Scaling.includes(benchmarkCase);
      // The other loads of a service case run the same code.
      case SMOKE -> !benchmarkCase.onlyIfNamed() || !Family.isService(benchmarkCase.family());
    };
  }

  boolean includes(BenchmarkCase benchmarkCase, ContenderInfo contender) {
    if (ONLY_AS_GUESTS.contains(contender.id()) && this != SMOKE) {
      return benchmarkCase.guests().contains(contender.id());
    }
    if (this == SMOKE
        || !benchmarkCase.family().equals(Family.GENERAL)
        || Set.of(Role.SUBJECT, Role.BASELINE, Role.PLUGIN).contains(contender.role())) {
      return true;
    }
    if (this == SCALING) {
      return OTHER_DESIGNS.contains(contender.id()) || OVER_JCTOOLS.contains(contender.id());
    }
    if (this == QUICK) {
      return OTHER_DESIGNS.contains(contender.id())
          || QUICK_GUESTS.getOrDefault(benchmarkCase.id(), Set.of()).contains(contender.id())
          || (contender.role() == Role.NOISE
              && benchmarkCase.id().equals(benchmarkCase.declaredId())
              && benchmarkCase.reach().covers(Reach.QUICK_WITH_NOISE));
    }
    return benchmarkCase.reach().covers(Reach.EVERYONE)
        || contender.role() == Role.NOISE
        || CLOSEST_PEERS.contains(contender.id())
        || benchmarkCase.guests().contains(contender.id());
  }

  /** Returns about how long one fork of this case takes. */
  public Duration estimate(PlannedCase plannedCase) {
    return measures() ? Duration.ofMillis(plannedCase.millis()) : UNFORKED;
  }

  List<String> jmhOptions(Fork fork) {
    if (!measures()) {
      return List.of("-f", "0", "-wi", "0", "-i", "1", "-r", "1ms");
    }
    boolean longBursts =
        fork.contender().equals("thread-per-task")
            && fork.plannedCase().id().matches("(throughput|nested)\\..*");
    // There one burst takes a second, so the usual number of iterations would take over a minute.
    return longBursts ? List.of("-f", "1", "-wi", "1", "-i", "2") : List.of("-f", "1");
  }
}
