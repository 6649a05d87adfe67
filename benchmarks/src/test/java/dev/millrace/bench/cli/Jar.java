package dev.millrace.bench.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The packaged jar, run in a folder of its own as a user would. */
record Jar(Process process, Path out, Path err) {
  static final String PATH = System.getProperty("benchmarks.jar");
  static final String JAVA_HOME = System.getProperty("java.home");

  /** Starts the jar. Arguments are parted by spaces, but for those that follow the first. */
  static Jar start(Path folder, String words, Object... more) throws IOException {
    return start(List.of(), folder, words, more);
  }

  static Jar start(List<String> jvmFlags, Path folder, String words, Object... more)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(Path.of(JAVA_HOME, "bin", "java").toString()));
    command.addAll(jvmFlags);
    command.addAll(List.of("-jar", PATH));
    command.addAll(words.isEmpty() ? List.of() : List.of(words.split(" ")));
    List.of(more).forEach(argument -> command.add(argument.toString()));
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return new Jar(
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
  }

  static Cli run(Path folder, String words, Object... more) throws Exception {
    return start(folder, words, more).await();
  }

  Cli await() throws IOException, InterruptedException {
    try {
      return new Cli(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroy();
    }
  }

  /** Waits until it has printed this and has a JMH and a fork running, and returns those. */
  List<ProcessHandle> awaitFork(String text) throws IOException, InterruptedException {
    while (process.isAlive()) {
      boolean printed = Files.readString(out).contains(text);
      List<ProcessHandle> children = process.descendants().toList();
      if (printed && children.size() >= 2) {
        return children;
      }
      Thread.sleep(20);
    }
    throw new AssertionError("It ended first: " + await());
  }

  /** A killed orphan can linger in the process table, but no longer has a command. */
  static void awaitGone(List<ProcessHandle> processes) throws InterruptedException {
    for (ProcessHandle process : processes) {
      while (process.info().command().isPresent()) {
        Thread.sleep(20);
      }
    }
  }
}
