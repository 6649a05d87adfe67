package dev.millrace.bench.profile;

import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Target;

/**
 * One thing to profile.
 *
 * @param name its contender, or {@code new} or {@code old} for one of two builds
 * @param target the build that runs it
 * @param fork its case and contender
 */
public record Subject(String name, Target target, Fork fork) {
  /** Returns its case, its contender and any build, for people. */
  public String label() {
    return fork.label() + (name.equals(fork.contender()) ? "" : " (" + name + ")");
  }
}
