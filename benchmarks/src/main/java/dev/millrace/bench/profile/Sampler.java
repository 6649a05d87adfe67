package dev.millrace.bench.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import jdk.jfr.Recording;
import one.profiler.AsyncProfiler;

/** A source of stack samples. Each writes a JFR file, and neither needs installing. */
public enum Sampler {
  /** async-profiler, which sees native frames and the JVM's own threads too. Not on Windows. */
  ASYNC {
    @Override
    Stopper start(Path file) throws IOException {
      AsyncProfiler profiler = AsyncProfiler.getInstance();
      // Where the kernel refuses performance counters, the profiler turns to a timer by itself.
      profiler.execute(
          "start,event=cpu,interval=" + PERIOD.toNanos() + ",loglevel=error,jfr,file=" + file);
      return profiler::stop;
    }
  },

  /** The JDK's Flight Recorder, which samples only threads that are running Java code. */
  JFR {
    @Override
    Stopper start(Path file) throws IOException {
      Recording recording = new Recording();
      recording.enable("jdk.ExecutionSample").withPeriod(PERIOD);
      recording.setDestination(file);
      recording.start();
      return recording::stop;
    }
  };

  /** The time between samples that each is asked for. */
  static final Duration PERIOD = Duration.ofMillis(1);

  /** Ends the sampling, and completes its file. */
  interface Stopper {
    void stop();
  }

  /** Returns the better one that this operating system has. */
  public static Sampler best() {
    String system = System.getProperty("os.name");
    return system.startsWith("Linux") || system.startsWith("Mac") ? ASYNC : JFR;
  }

  abstract Stopper start(Path file) throws IOException;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
