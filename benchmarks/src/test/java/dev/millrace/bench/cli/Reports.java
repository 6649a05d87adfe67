package dev.millrace.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Makes reports, and reads them as a browser and GitHub would. */
final class Reports {
  /** Tries to break out of HTML, SVG, Markdown, a table, a shell word and a folder. */
  static final String HOSTILE =
      "</text><script>x()</script> | `*[a](b)* &lt; '\"{{title}} ../../up";

  private Reports() {}

  /**
   * Saves a full run. The baseline takes 1,000 ns and the others as long, but for Millrace, which
   * takes 250 ns, or 2,000 ns on shutdown. Each round is 1% slower than the last.
   */
  static RunFolder fullRun(Path path, int rounds) throws IOException {
    return Runs.fill(
        Runs.begin(
            path, Preset.FULL, rounds, "roundTrip.single,throughput,paced,shutdown.now,idle"),
        fork -> {
          boolean slow = fork.plannedCase().id().startsWith("shutdown");
          double nanos = !fork.contender().equals("millrace") ? 1_000 : slow ? 2_000 : 250;
          return nanos * Math.pow(1.01, fork.round() - (rounds + 1) / 2.0);
        });
  }

  static Document html(Path report) throws IOException {
    return Jsoup.parse(report.resolve("index.html"));
  }

  static Document markdown(Path report) throws IOException {
    var tables = List.of(TablesExtension.create());
    var parsed =
        Parser.builder()
            .extensions(tables)
            .build()
            .parse(Files.readString(report.resolve("README.md")));
    return Jsoup.parse(HtmlRenderer.builder().extensions(tables).build().render(parsed));
  }

  /**
   * Returns the cells of each row of the tables and lists under an element, without their markup.
   */
  static List<String> rows(Element under) {
    Element copy = under.clone();
    copy.select("small").before(" ");
    return copy.select("tr, .line").stream()
        .map(
            row ->
                row.select("> td, > th, > .name, .group > span").stream()
                    .map(Element::text)
                    .collect(Collectors.joining(" | ")))
        .toList();
  }

  /** Returns every file under a folder, by its place there. */
  static Map<String, String> files(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(
            folder.relativize(file).toString().replace('\\', '/'),
            new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return files;
  }
}
