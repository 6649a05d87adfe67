package dev.millrace.bench.run;

import dev.millrace.toolkit.BadFileException;
import java.io.IOException;

/**
 * One build in a run. There are two with {@code --against}.
 *
 * @param name what progress calls it; empty if it is alone
 * @param target what runs its forks
 * @param folder where they are saved, already begun
 */
public record Side(String name, Target target, RunFolder folder) {

  /**
   * Checks that the folder was begun by this code on this machine, since forks of another would be
   * pooled with its own.
   */
  public void requireResumable() throws IOException, InterruptedException {
    RunDescription begun = folder.description();
    Catalogue now = target.catalogue();
    if (!begun.build().plugins().equals(now.build().plugins())) {
      throw cannotResume(
          "the plug-ins " + begun.build().plugins() + "; give the same --plugin again");
    }
    if (!begun.build().fingerprint().equals(now.build().fingerprint())) {
      String commit = begun.build().commit();
      throw cannotResume("another build" + (commit == null ? "" : ", from commit " + commit));
    }
    if (!begun.jvmFlags().equals(target.recordedFlags())) {
      throw cannotResume(
          "the flags " + String.join(" ", begun.jvmFlags()) + "; give the same --jvm-args again");
    }
    if (!begun.machine().runtime().equals(now.machine().runtime())) {
      throw cannotResume(begun.machine().runtime() + "; name that JVM with --jvm");
    }
    if (!begun.machine().hardware().equals(now.machine().hardware())) {
      throw cannotResume("another machine: " + begun.machine().hardware());
    }
  }

  private BadFileException cannotResume(String difference) {
    return new BadFileException(folder.path(), "cannot resume a run begun with " + difference);
  }
}
