package dev.millrace.bench.run;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * The child process in which JMH itself runs, and which starts each fork. It stays for the whole
 * run, which spares every fork the start of a second JVM.
 *
 * <p>Each line of its input is a JSON array of JMH's arguments. It answers {@link #DONE}, or exits.
 * With {@code --against}, another build drives it.
 */
public final class JmhHost {
  static final String DONE = "millrace: done";

  /**
   * Begins an argument that sets one parameter. JMH's own {@code -p} would split its value at
   * commas.
   */
  static final String PARAM = "--param=";

  private JmhHost() {}

  /** Serves requests until its input ends, as it does even if the parent is killed outright. */
  public static void main(String[] args) throws IOException {
    // After a signal the parent cannot find the fork, which is then nobody's descendant.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> exit(1)));
    PrintStream answers = System.out;
    System.setOut(System.err);
    BufferedReader requests =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String[] arguments = JsonFiles.MAPPER.readValue(line, String[].class);
      new Thread(() -> serve(arguments, answers), "jmh-host").start();
    }
    exit(0);
  }

  private static void serve(String[] arguments, PrintStream answers) {
    try {
      new Runner(options(arguments)).run();
      answers.println(DONE);
      answers.flush();
    } catch (Throwable failure) {
      System.err.println(failure);
      // An unforked pool that failed may have left threads running.
      exit(1);
    }
  }

  private static Options options(String[] arguments) throws CommandLineOptionException {
    ChainedOptionsBuilder options = new OptionsBuilder();
    List<String> others = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.startsWith(PARAM)) {
        String[] param = argument.substring(PARAM.length()).split("=", 2);
        options.param(param[0], param[1]);
      } else {
        others.add(argument);
      }
    }
    return options.parent(new CommandLineOptions(others.toArray(String[]::new))).build();
  }

  private static void exit(int code) {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(code);
  }
}
