package dev.millrace.tune;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A tuning for scripts. Each name is spelt out here, so that no renaming in Java can change it. */
final class TuningJson {
  private static final int FORMAT_VERSION = 1;

  private TuningJson() {}

  static String of(Tuning tuning, Optional<Path> page) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", FORMAT_VERSION);
    Recommendation choice = tuning.recommendation;
    json.set("recommendation", choice == null ? null : recommendation(tuning, choice));
    CurrentTrials current = tuning.current;
    json.set("current", current == null ? null : current(tuning, current));
    Obstacle obstacle = tuning.obstacle;
    json.set(
        "obstacle",
        obstacle == null
            ? null
            : json.objectNode()
                .put("reason", name(obstacle.reason()))
                .put("message", obstacle.message())
                .put("downstreamLimitNeeded", obstacle.downstreamLimitNeeded()));
    tuning.warnings().forEach(json.putArray("warnings")::add);
    Goal goal = tuning.goal;
    json.putObject("goal")
        .put("rate", goal.traffic().rate())
        .put("burstiness", goal.traffic().burstiness())
        .put("burstNanos", goal.traffic().burstNanos())
        .put("p99Nanos", goal.p99Nanos())
        .put("headroom", goal.headroom())
        .put("maxThreads", goal.maxThreads())
        .put("cores", goal.cores())
        .put("downstreamLimit", goal.downstreamLimit());
    TaskProfile task = tuning.task;
    json.set(
        "task",
        task == null
            ? null
            : json.objectNode()
                .put("cpuNanos", task.cpuNanos())
                .put("blockedNanos", task.blockedNanos())
                .put("variation", task.variation()));
    json.putArray("trials").addAll(tuning.trials.stream().map(TuningJson::trial).toList());
    return json.put("page", page.map(Path::toString).orElse(null)).toPrettyString();
  }

  private static ObjectNode recommendation(Tuning tuning, Recommendation choice) {
    ObjectNode json =
        sizing(choice.sizing())
            .put(
                "rejectIfWaitExceedsReason",
                new TuningText(tuning).waitBoundReason(choice.sizing()))
            .put("threadsWithoutHeadroom", choice.threadsWithoutHeadroom())
            .put("highestRateMet", choice.rateLimit().metAt())
            .put("lowestRateMissed", choice.rateLimit().missedAt());
    json.set("confirmation", trial(choice.confirmation()));
    ArrayNode rows = json.putArray("comparison");
    for (Recommendation.Row row : choice.comparison()) {
      Trial trial = row.trial();
      rows.add((trial == null ? sizing(row.sizing()) : trial(trial)).put("name", row.name()));
    }
    return json;
  }

  private static ObjectNode current(Tuning tuning, CurrentTrials current) {
    Assessment assessment = Assessor.of(tuning, current);
    ObjectNode json =
        sizing(current.sizing())
            .put("assessment", name(assessment.verdict()))
            .put("message", assessment.message());
    Trial stated = current.stated();
    json.set("trial", stated == null ? null : trial(stated));
    Trial withHeadroom = current.withHeadroom();
    json.set("trialWithHeadroom", withHeadroom == null ? null : trial(withHeadroom));
    return json;
  }

  private static ObjectNode trial(Trial trial) {
    // Version 1 has a closed list of purposes.
    TrialPlan.Purpose purpose = trial.plan().purpose();
    ObjectNode json =
        sizing(trial.plan().sizing())
            .put(
                "purpose",
                name(purpose == TrialPlan.Purpose.CURRENT ? TrialPlan.Purpose.COMPARISON : purpose))
            .put("rate", trial.rate())
            .put("verdict", name(trial.verdict()));
    return trial.isVoid()
        ? json
        : json.put("tasks", trial.tasks())
            .put("missed", trial.missed())
            .put("rejected", trial.rejected())
            .put("failed", trial.failed())
            .put("p50Nanos", trial.p50Nanos())
            .put("p99Nanos", trial.p99Nanos())
            .put("busyCores", trial.busyCores());
  }

  private static ObjectNode sizing(Sizing sizing) {
    WaitBound bound = sizing.waitBound();
    Long nanos = bound == null ? null : bound.nanos();
    return JsonNodeFactory.instance
        .objectNode()
        .put("coreThreads", sizing.coreThreads())
        .put("maxThreads", sizing.maxThreads())
        .put("queueCapacity", sizing.queueCapacity())
        .put("threadsFirst", sizing.threadsFirst())
        .put("shedLoadNanos", nanos)
        .put("rejectIfWaitExceedsNanos", nanos); // Version 1 has this, and the time suits both.
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
