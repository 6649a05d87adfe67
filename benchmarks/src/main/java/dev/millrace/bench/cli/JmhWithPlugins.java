package dev.millrace.bench.cli;

import dev.millrace.bench.run.Target;
import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.cli.Errors;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.openjdk.jmh.util.Utils;

/**
 * Runs {@code jmh} again in a JVM with the plug-ins on its class path. That is where JMH looks for
 * lists of benchmarks, and what it gives to its forks.
 */
final class JmhWithPlugins {
  private JmhWithPlugins() {}

  /** Returns that JVM's exit code. */
  static int run(List<Path> plugins, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> classPath = new ArrayList<>(List.of(System.getProperty("java.class.path")));
    for (Path plugin : plugins) {
      requireJar(plugin);
      classPath.add(plugin.toAbsolutePath().toString());
    }
    List<String> command = new ArrayList<>(List.of(Utils.getCurrentJvm()));
    // JMH reads its properties from these flags, and hands them on to its forks.
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    command.addAll(List.of(JmhWithPlugins.class.getName(), JmhCommand.NAME));
    command.addAll(arguments);
    ProcessBuilder child = new ProcessBuilder(command).inheritIO();
    // What these hold is among the flags already, and an agent must not be loaded twice.
    Target.HIDDEN_FLAGS.forEach(child.environment()::remove);
    return child.start().waitFor();
  }

  /** Runs the command, but for no longer than the parent lives, which may be killed outright. */
  @SuppressWarnings("FutureReturnValueIgnored") // The action never returns.
  public static void main(String[] args) {
    ProcessHandle.current()
        .parent()
        .ifPresent(parent -> parent.onExit().thenRun(() -> System.exit(Errors.TOOL_FAILED)));
    Main.main(args);
  }

  /** A JVM silently skips what it cannot read on its class path. */
  private static void requireJar(Path plugin) throws BadFileException {
    try {
      new JarFile(plugin.toFile()).close();
    } catch (IOException e) {
      throw new BadFileException(
          plugin, Files.exists(plugin) ? "not a jar, or not readable" : "no such file");
    }
  }
}
