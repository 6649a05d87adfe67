package dev.millrace.bench.run;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A temporary folder for what a child JVM writes. */
final class TempFolder implements AutoCloseable {
  private final Path path = Files.createTempDirectory("millrace-bench");

  TempFolder() throws IOException {}

  Path path() {
    return path;
  }

  Path resolve(String name) {
    return path.resolve(name);
  }

  /** Returns where the child's own output goes. */
  Path log() {
    return resolve("log.txt");
  }

  String readLog() throws IOException {
    return read(log());
  }

  /** Returns a child's text, or nothing if it never wrote the file. */
  static String read(Path file) throws IOException {
    return Files.exists(file) ? new String(Files.readAllBytes(file), Charset.defaultCharset()) : "";
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(path.toFile());
  }
}
