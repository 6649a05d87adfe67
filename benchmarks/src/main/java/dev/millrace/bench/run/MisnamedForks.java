package dev.millrace.bench.run;

import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;

/**
 * Finds a fork whose name was damaged in an archive. No checksum covers a name, and the fork would
 * drop out of the figures as if it had never run. That still happens if more than one character is
 * damaged.
 */
final class MisnamedForks {
  private MisnamedForks() {}

  /**
   * Refuses a file that no fork owns, if its name is one character from that of a missing fork. Any
   * other may be the user's own.
   */
  static void requireNone(RunFolder folder, Set<String> names) throws IOException {
    RunDescription run = folder.description();
    Set<String> unowned = new TreeSet<>(names);
    List<String> missing = new ArrayList<>();
    for (PlannedCase plannedCase : run.cases()) {
      for (String contender : plannedCase.contenders()) {
        for (Fork fork : run.possibleForks(plannedCase, contender)) {
          String name =
              FilenameUtils.separatorsToUnix(
                  folder.path().relativize(folder.resultFile(fork)).toString());
          if (!unowned.remove(name)) {
            missing.add(name);
          }
        }
      }
    }
    for (String name : unowned) {
      for (String fork : missing) {
        if (oneCharacterApart(name, fork)) {
          throw new BadFileException(
              folder.path().resolve(fork),
              "missing, and '" + name + "' looks like its damaged name");
        }
      }
    }
  }

  private static boolean oneCharacterApart(String a, String b) {
    if (a.length() != b.length()) {
      return false;
    }
    int rest = Arrays.mismatch(a.toCharArray(), b.toCharArray()) + 1;
    return a.substring(rest).equals(b.substring(rest));
  }
}
