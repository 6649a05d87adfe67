package dev.millrace.bench.result;

import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What people give in place of JMH's JSON. A log holds a table too, so it is tried first. */
enum JmhTextFormat {
  RUN_LOG(
      "Running (quick|full|smoke): about \\d",
      "the console log of run; name the run folder, which is on its line 'Saved in'"),
  LOG(
      "# (JMH (version|\\d)|VM invoker|Run progress|Run complete|Warmup Iteration)",
      "JMH's console log; run JMH with -rf json, and name the file that it writes"),
  // A spreadsheet saves these without their quotes, and perhaps with tabs.
  SCSV("Benchmark\"? ?; ?\"?Mode", "JMH's SCSV; run JMH with -rf json"),
  CSV("Benchmark\"? ?[,\\t] ?\"?Mode\\W+Threads", "JMH's CSV; run JMH with -rf json"),
  TEXT(
      "Benchmark\\W.{0,2000}Mode\\W+(Cnt|Thr|Samples)\\W",
      "JMH's text table; run JMH with -rf json"),
  LATEX("\\\\texttt\\{Benchmark\\}", "JMH's LaTeX table; run JMH with -rf json");

  /** Enough to get past what a build tool prints first. */
  private static final int HEAD_BYTES = 4 << 20;

  private final Pattern mark;
  private final String advice;

  JmhTextFormat(String mark, String advice) {
    this.mark = Pattern.compile(mark);
    this.advice = advice;
  }

  /** Returns the error that names a file's format, if it is one of these. */
  static Optional<BadFileException> refusal(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      // The marks are ASCII, which UTF-16 and UTF-32 only pad with zeros.
      String head =
          new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1).replace("\0", "");
      return Stream.of(values())
          .filter(format -> format.mark.matcher(head).find())
          .findFirst()
          .map(format -> new BadFileException(file, "this is " + format.advice));
    }
  }
}
