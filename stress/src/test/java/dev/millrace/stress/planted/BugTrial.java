package dev.millrace.stress.planted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.stress.JcstressIT;
import dev.millrace.stress.Jvm;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs one test, in a JVM of its own, on a changed copy of one of the library's classes. */
final class BugTrial {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private BugTrial() {}

  /** Compiles the copy into a new folder, which it returns. */
  static Path plant(Bug bug) throws IOException {
    Path folder = newFolder(bug.name());
    Path copy = folder.resolve(bug.file.getFileName());
    Files.writeString(
        copy, Files.readString(Bug.SOURCES.resolve(bug.file)).replace(bug.original, bug.broken));
    String[] arguments = {
      "-proc:none", "-cp", CLASS_PATH, "-d", folder.toString(), copy.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
        .as("javac's exit code")
        .isZero();
    return folder;
  }

  static Path newFolder(String name) throws IOException {
    Path parent = Files.createDirectories(Path.of("target", "planted").toAbsolutePath());
    return Files.createTempDirectory(parent, name + "-");
  }

  /** Returns the tests that fail when the classes in {@code folder} hide the library's. */
  static List<String> failures(CatchingTest catcher, Path folder) throws Exception {
    Path failed = folder.resolve("failed.txt");
    Path log = folder.resolve("log.txt");
    List<String> arguments = new ArrayList<>(catcher.jvmOptions());
    arguments.addAll(
        List.of(
            "-cp",
            folder + File.pathSeparator + CLASS_PATH,
            "-Dstress.factor=8",
            "-D" + JcstressIT.PLANTED_CLASSES + "=" + folder,
            "-D" + JcstressIT.RACES + "=" + catcher.race() + "$",
            BugTrial.class.getName(),
            catcher.test(),
            failed.toString()));
    Jvm.run(arguments, Path.of("").toAbsolutePath(), log, Duration.ofMinutes(10));
    assertThat(failed).as("a test ran to its end; see %s", log).exists();
    return Files.readAllLines(failed);
  }

  /** Runs the test that the first argument names, and lists its failures in the second. */
  public static void main(String[] args) throws Exception {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(CatchingTest.junit(args[0]).selector())
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    summary.printFailuresTo(new PrintWriter(System.out, true, UTF_8));
    // A suite that could not even start has caught nothing.
    if (summary.getTestsStartedCount() > 0 && summary.getContainersFailedCount() == 0) {
      Files.write(
          Path.of(args[1]),
          summary.getFailures().stream()
              .map(failure -> failure.getTestIdentifier().getDisplayName())
              .toList());
    }
    System.exit(0); // A planted bug may have left threads that never end.
  }
}
