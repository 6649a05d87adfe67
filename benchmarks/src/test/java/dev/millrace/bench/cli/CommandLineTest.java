package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "--fast, Unknown option: '--fast'",
    "walk, Unmatched argument",
    "run --rounds many, is not an int",
    "run --rounds 0, --rounds must be from 1 to 1000",
    "run --rounds 2000000000, --rounds must be from 1 to 1000",
    "run --precision tight, --precision must be a percentage",
    "run --precision 0, --precision must be above 0",
    "run --budget 10, needs a unit",
    "run --rounds 3 --precision 5, cannot go with --rounds",
    "run --workloads service --budget 1m, cannot go with service cases alone",
    "profile cold, cold.first cannot be profiled",
    "profile service, service.overload cannot be profiled",
    "run --preset smoke --budget 1m, cannot go with the smoke preset",
    "run --resume src --budget 1m, takes no --budget",
    "run --sweep cores=2, --sweep takes workers=",
    "run --sweep workers=, is no whole number",
    "run --sweep workers=0, --sweep workers must be from 1 to 4096",
    "run --sweep task=5, needs a unit",
    "run --sweep task=1s, must be from 0 to 10ms",
    "run --sweep task=0 --sweep task=1us, names task twice",
    "run --sweep task=1us --workloads shutdown, shutdown cannot be swept in that way: choose from roundTrip.single",
    "run --sweep task=10ms --workloads paced, far faster than its workers can run them",
    "run --sweep workers=1 --preset smoke, --sweep needs figures",
    "run --resume src --sweep workers=1, takes no --sweep",
    "run --jvm-args -XX:+NoSuchFlag, with those --jvm-args: Unrecognized VM option",
    "run --jvm-args -Xmx300m --preset smoke, the smoke preset has none",
    "run --timeout 0, --timeout must be at least 1",
    "run --preset slow, --preset",
    "run --workloads nap, Unknown workload 'nap': choose from",
    "run --contenders nobody, Unknown contender 'nobody': choose from millrace",
    "run --workloads overload --contenders inline, inline cannot run overload.full: it keeps no",
    "run --out, Missing required parameter",
    "run --jvm nowhere, nowhere: no such file",
    "run --jvm pom.xml, pom.xml: not a program",
    "run --plugin pom.xml, pom.xml: not a jar",
    "run --against nothing.jar, nothing.jar: no such file",
    "run --resume src, src: not a run folder",
    "run --resume src --rounds 3, takes no --rounds",
    "report pom.xml, Missing required option",
    "profile, Missing required parameter",
    "profile nap, Unknown workload 'nap'",
    "compare a b --threshold -5, --threshold must be a percentage"
  })
  @Tag("slow")
  void aBadOptionGetsOneLine(String arguments, String message) {
    Cli.run((Object[]) arguments.split(" ")).wasRefused(message);
  }

  @Test
  void aFolderInUseIsLeftAlone() throws IOException {
    Path earlier = Files.writeString(folder.resolve("run.json"), "earlier");

    Cli.run("run", "--out", folder).wasRefused("never overwritten");
    assertThat(earlier).hasContent("earlier");
  }

  @Test
  void aFolderThatCannotBeMadeIsRefusedBeforeMeasuring() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    Cli.run("run", "--out", file.resolve("run")).wasRefused("Cannot save the run: " + file);
  }

  @Test
  void anotherBuildsRunIsNotResumed() throws IOException {
    Runs.begin(folder, Preset.QUICK, 1, "");

    Cli.run("run", "--resume", folder).wasRefused("another build, from commit 0123456789abcdef");
  }

  @Test
  void helpNamesEveryCommandAndOption() {
    String help = Cli.run("--help").exitedWith(0).out();

    Main.commandLine()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              assertThat(help).contains("benchmarks.jar " + name);
              command.getCommandSpec().options().forEach(o -> assertThat(help).contains(o.names()));
            });
    assertThat(help).contains("--resume", "--threshold", "Exit codes");
  }

  @Test
  void listNamesEveryCaseAndContender() {
    assertThat(Cli.run("list").exitedWith(0).out())
        .contains(Cases.all().stream().map(BenchmarkCase::id).toList())
        .contains(Contenders.all().stream().map(Contender::id).toList());
  }
}
