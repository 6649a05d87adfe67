package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;

/** How a command ended. */
record Cli(int code, String out, String err) {
  /** Runs a command in this JVM. */
  static Cli run(Object... arguments) {
    return runOn(Main.commandLine(), arguments);
  }

  static Cli runOn(CommandLine main, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    main.setOut(new PrintWriter(out, true)).setErr(new PrintWriter(err, true));
    int code =
        Main.execute(main, Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Cli(code, out.toString(), err.toString());
  }

  Cli exitedWith(int expected) {
    assertThat(code).as("%s%s", out, err).isEqualTo(expected);
    return this;
  }

  void wasRefused(String... message) {
    exitedWith(2);
    assertThat(err).hasLineCount(1).contains(message);
    assertThat(out).isEmpty();
  }

  /** Returns the output without its alignment. */
  List<String> lines() {
    return out.lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
  }
}
