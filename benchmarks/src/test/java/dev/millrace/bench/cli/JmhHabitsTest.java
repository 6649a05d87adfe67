package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JmhHabitsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-l",
        "-prof gc",
        "-rf json",
        "-f 1 -wi 2",
        "-f=1",
        "-f many",
        "Submit",
        ".*Submit.* -f 1",
        "-f 1 drain"
      })
  void whatOnlyJmhCanMeanGoesToIt(String words) {
    assertThat(String.join(" ", JmhHabits.withCommand(Main.commandLine(), words.split(" "))))
        .isEqualTo("jmh " + words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-h",
        "--help",
        "-help",
        "-V",
        "--version",
        "rnu",
        "Run",
        "bench",
        "work -f 1",
        "Reprot Submit -o out",
        "-out Submit",
        "-rounds 3",
        "--jvm jdk",
        "Submit --rounds 3",
        "run -f 1",
        "result.json",
        "Submit("
      })
  void whatMayBeMeantForOurCommandsNeverDoes(String words) {
    assertThat(JmhHabits.withCommand(Main.commandLine(), words.split(" ")))
        .isEqualTo(words.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          run -prof gc                 | '-prof' is an option of JMH: put jmh first, in place of run
          run --rounds 2 -f 1 -wi 2    | '-f' is an option of JMH
          run Submit                   | To use it as a pattern for JMH, put jmh first
          drain                        | To use it as a pattern for JMH, put jmh first
          --plugin a.jar -l            | '-l' is an option of JMH: put jmh first
          compare a b -t 5             | Unknown option
          jmh Idle -p contender=nobody | Unknown contender 'nobody': choose from millrace
          jmh -l --plugin missing.jar  | missing.jar: no such file
          jmh Idle --plugin pom.xml    | pom.xml: not a jar
          """)
  void aMistakeGetsOneLine(String words, String message) {
    Cli.run((Object[]) words.split(" ")).wasRefused(message);
  }

  @ParameterizedTest
  @CsvSource({
    "-f many, 'many'",
    "Submit(, is no regular expression",
    "Nothing, No benchmark matches",
    "Idle -prof nothing, Profilers failed",
    "Idle -o pom.xml/log, Cannot write pom.xml",
    "Idle -jvm nowhere, -jvm needs the path of a JDK's bin/java"
  })
  void whatJmhRefusesGetsOneLineAndItsCode(String words, String message) {
    Cli cli = Cli.run((Object[]) ("jmh " + words).split(" "));

    assertThat(cli.exitedWith(1).err()).hasLineCount(1).contains(message);
  }

  @Test
  void ourOwnHelpStays() {
    assertThat(Cli.run("-h").exitedWith(0).out()).contains("benchmarks.jar compare");
    assertThat(Cli.run("jmh", "--help").exitedWith(0).out()).contains("--plugin");
  }
}
