package dev.millrace.toolkit;

import java.io.IOException;
import java.nio.file.Path;

/** A file or folder that the user named cannot be used. The message names it, and the cause. */
public final class BadFileException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Says what is wrong with the file, in words that follow its name. */
  public BadFileException(Path file, String cause) {
    super(file + ": " + cause);
  }
}
