package dev.millrace.bench.workload.service;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Carries a timeline out of a fork, since JMH's results have no place for one. */
public final class TimelineLog {
  /** The environment variable that names the file to write. */
  public static final String FILE_VARIABLE = "MILLRACE_TIMELINE";

  private TimelineLog() {}

  /** Prints the phases for whoever runs JMH directly, and saves the whole if asked to. */
  public static void publish(Timeline timeline) throws IOException {
    System.out.println();
    for (Timeline.Phase phase : timeline.phases()) {
      String possible =
          phase.possiblePerSecond() == 0
              ? ""
              : String.format(
                  Locale.ROOT, " in time, of %.0f possible,", phase.possiblePerSecond());
      System.out.printf(
          Locale.ROOT,
          "%s: %.0f a second%s on %.1f threads%n",
          phase.name(),
          phase.perSecond(),
          possible,
          phase.threads());
    }
    String file = System.getenv(FILE_VARIABLE);
    if (file != null) {
      Files.writeString(Path.of(file), new ObjectMapper().writeValueAsString(timeline) + "\n");
    }
  }
}
