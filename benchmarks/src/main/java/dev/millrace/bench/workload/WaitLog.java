package dev.millrace.bench.workload;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Carries a histogram out of a fork, since JMH's results have no place for one. */
public final class WaitLog {
  /** The environment variable that names the file to write, in HdrHistogram's log format. */
  public static final String FILE_VARIABLE = "MILLRACE_WAIT_LOG";

  private WaitLog() {}

  /** Prints the percentiles for whoever runs JMH directly, and saves the whole if asked to. */
  static void publish(Histogram nanos) throws IOException {
    System.out.printf(
        Locale.ROOT,
        "%nWaits in ns: p50 %d, p99 %d, p99.9 %d%n",
        nanos.getValueAtPercentile(50),
        nanos.getValueAtPercentile(99),
        nanos.getValueAtPercentile(99.9));
    String file = System.getenv(FILE_VARIABLE);
    if (file == null) {
      return;
    }
    try (PrintStream out = new PrintStream(file, StandardCharsets.UTF_8)) {
      HistogramLogWriter log = new HistogramLogWriter(out);
      log.outputLogFormatVersion();
      log.outputLegend();
      log.outputIntervalHistogram(0, 0, nanos);
    }
  }
}
