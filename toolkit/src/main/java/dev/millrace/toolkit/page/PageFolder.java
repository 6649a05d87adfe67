package dev.millrace.toolkit.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.TempFolder;
import dev.millrace.toolkit.chart.Chart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * Where a report is saved. It replaces only what an earlier report wrote, and only once every new
 * file has been written.
 *
 * @param path the folder, which need not exist yet
 */
public record PageFolder(Path path) {
  private static final String HTML = "index.html";
  private static final String MARKDOWN = "README.md";
  private static final String NOT_OURS = "not from an earlier report, so it is not overwritten";

  /** Returns the page to open. */
  public Path index() {
    return path.resolve(HTML);
  }

  /** Refuses a folder in which a report would overwrite somebody's own file. */
  public void requireFree() throws IOException {
    for (Path folder : List.of(path, path.resolve("charts"), path.resolve("raw"))) {
      if (Files.exists(folder) && !Files.isDirectory(folder)) {
        throw new BadFileException(folder, "a file, where the report needs a folder");
      }
    }
    for (Path file : List.of(index(), path.resolve(MARKDOWN))) {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOurs(file)) {
        throw new BadFileException(file, NOT_OURS);
      }
    }
  }

  /**
   * Saves both forms of a page, and its charts.
   *
   * @param copies what writes each file beside it, by its place in this folder
   */
  public void save(Page page, Map<String, IOConsumer<Path>> copies) throws IOException {
    requireFree();
    List<Path> earlier =
        new SavedCharts(path.resolve("charts"), index(), path.resolve(MARKDOWN)).list();
    requireFree(page.charts(), earlier);
    Map<String, String> texts = new LinkedHashMap<>();
    page.charts().forEach(chart -> texts.put(chart.file(), chart.svg() + "\n"));
    texts.put(MARKDOWN, page.markdown());
    texts.put(HTML, page.html());

    try (TempFolder temporary = TempFolder.in(path)) {
      Path stage = temporary.path();
      for (Map.Entry<String, IOConsumer<Path>> copy : copies.entrySet()) {
        copy.getValue().accept(place(stage, copy.getKey()));
      }
      for (Map.Entry<String, String> text : texts.entrySet()) {
        Files.writeString(place(stage, text.getKey()), text.getValue());
      }
      for (String file :
          Stream.concat(copies.keySet().stream(), texts.keySet().stream()).toList()) {
        Files.move(stage.resolve(file), place(path, file), StandardCopyOption.ATOMIC_MOVE);
      }
    }
    for (Path chart : earlier) {
      if (!texts.containsKey("charts/" + chart.getFileName())) {
        Files.deleteIfExists(chart);
      }
    }
  }

  private static Path place(Path folder, String name) throws IOException {
    Path file = folder.resolve(name);
    PathUtils.createParentDirectories(file);
    return file;
  }

  private void requireFree(List<Chart> charts, List<Path> earlier) throws IOException {
    for (Chart chart : charts) {
      Path file = path.resolve(chart.file());
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          && !earlier.contains(file)
          && !SavedCharts.holds(file, chart)) {
        throw new BadFileException(file, NOT_OURS);
      }
    }
  }

  private static boolean isOurs(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(4 * Page.MARK.length()), UTF_8).contains(Page.MARK);
    }
  }
}
