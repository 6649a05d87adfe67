package dev.millrace.stress;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Turns off the line that the library logs for each resize, of which these tests make millions. */
public final class QuietLog implements LauncherSessionListener {
  /** The level would be lost if the logger were collected. */
  private static final Logger LOGGER = Logger.getLogger("dev.millrace");

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    LOGGER.setLevel(Level.WARNING);
  }
}
