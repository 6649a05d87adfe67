package dev.millrace.bench.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;

/** Counts how often each method of a recording was itself running. */
final class TopFrames {
  /** The number and address of a lambda's class, which differ from one JVM to the next. */
  private static final Pattern LAMBDA_ID = Pattern.compile("(?<=\\$\\$Lambda).*");

  private TopFrames() {}

  static Map<String, Long> count(Path recording) throws IOException {
    Map<String, Long> samples = new HashMap<>();
    try (RecordingFile file = new RecordingFile(recording)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        RecordedStackTrace stack = event.getStackTrace();
        if (event.getEventType().getName().equals("jdk.ExecutionSample")
            && stack != null
            && !stack.getFrames().isEmpty()) {
          samples.merge(name(stack.getFrames().get(0).getMethod()), 1L, Long::sum);
        }
      }
    }
    return samples;
  }

  private static String name(RecordedMethod method) {
    String type = LAMBDA_ID.matcher(method.getType().getName()).replaceFirst("");
    return type.isEmpty() ? method.getName() : type + "." + method.getName();
  }
}
