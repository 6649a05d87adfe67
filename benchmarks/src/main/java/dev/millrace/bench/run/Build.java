package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The code that was measured.
 *
 * @param commit null if it was built outside a Git checkout
 * @param dirty whether the checkout had uncommitted changes; null if there was none
 * @param libraries the version of each library that bears on the scores
 * @param plugins the file names of the plug-ins' jars
 * @param fingerprint changes with any class in {@code benchmarks.jar} or a plug-in
 */
public record Build(
    @JsonSetter(nulls = Nulls.SET) @Nullable String commit,
    @JsonSetter(nulls = Nulls.SET) @Nullable Boolean dirty,
    Map<String, String> libraries,
    List<String> plugins,
    String fingerprint) {

  /** Returns what the build recorded in this jar. Only a {@link Target} knows the last two. */
  public static Build current() {
    Map<String, String> git = read("git.properties");
    String dirty = git.get("git.dirty");
    return new Build(
        git.get("git.commit.id.full"),
        dirty == null ? null : Boolean.valueOf(dirty),
        read("libraries.properties"),
        List.of(),
        "");
  }

  Build with(List<String> plugins, String fingerprint) {
    return new Build(commit, dirty, libraries, plugins, fingerprint);
  }

  private static Map<String, String> read(String resource) {
    Properties properties = new Properties();
    try (InputStream in = Build.class.getResourceAsStream(resource)) {
      if (in != null) {
        properties.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> sorted = new TreeMap<>();
    properties.forEach((key, value) -> sorted.put(key.toString(), value.toString()));
    return sorted;
  }
}
