package dev.millrace.toolkit;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A temporary folder, for what a child JVM writes and for files that are not yet complete. */
public final class TempFolder implements AutoCloseable {
  private final Path path;

  /** Makes one in the system's temporary folder. */
  public TempFolder() throws IOException {
    this(Files.createTempDirectory("millrace-bench"));
  }

  private TempFolder(Path path) {
    this.path = path;
  }

  /** Makes one inside {@code parent}, so that a finished file can be moved there in one step. */
  public static TempFolder in(Path parent) throws IOException {
    return new TempFolder(Files.createTempDirectory(Files.createDirectories(parent), ".partial"));
  }

  /** Returns where it is. */
  public Path path() {
    return path;
  }

  /** Returns the place of a file in it. */
  public Path resolve(String name) {
    return path.resolve(name);
  }

  /** Returns where the child's own output goes. */
  public Path log() {
    return resolve("log.txt");
  }

  /** Returns what the child has printed. */
  public String readLog() throws IOException {
    return read(log());
  }

  /** Returns a child's text, or nothing if it never wrote the file. */
  public static String read(Path file) throws IOException {
    return Files.exists(file) ? new String(Files.readAllBytes(file), Charset.defaultCharset()) : "";
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(path.toFile());
  }
}
