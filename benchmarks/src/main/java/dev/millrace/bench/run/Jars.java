package dev.millrace.bench.run;

import dev.millrace.bench.contender.PoolProvider;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Looks into jars without loading them. */
final class Jars {
  private static final String SERVICE = "META-INF/services/" + PoolProvider.class.getName();

  /** JMH's annotation processor writes this. */
  private static final String BENCHMARKS = "META-INF/BenchmarkList";

  private Jars() {}

  /**
   * Requires that these are jars, and that one enters a pool or a workload. The rest may be its
   * libraries.
   */
  static void requirePlugins(List<Path> jars) throws IOException {
    boolean found = jars.isEmpty();
    for (Path jar : jars) {
      found |= holds(jar, SERVICE) || holds(jar, BENCHMARKS);
    }
    if (!found) {
      throw new BadFileException(
          jars.get(0),
          "enters no pool and no workload: it has neither "
              + SERVICE
              + " nor "
              + BENCHMARKS
              + ", which javac -proc:full writes");
    }
  }

  static void requireSuite(Path jar) throws IOException {
    if (!holds(jar, JmhHost.class)) {
      throw new BadFileException(jar, "not a benchmarks.jar of Millrace");
    }
    if (!holds(jar, TurnClient.class)) {
      throw new BadFileException(jar, "too old: its forks cannot take turns with this build's");
    }
  }

  /** Returns a checksum of the classes in these jars, which a rebuild of the same code keeps. */
  static String fingerprint(List<Path> classPath) throws IOException {
    CRC32 checksum = new CRC32();
    for (Path jar : classPath.stream().filter(Files::isRegularFile).toList()) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        zip.stream()
            .filter(entry -> entry.getName().endsWith(".class"))
            .sorted(Comparator.comparing(ZipEntry::getName))
            .map(entry -> entry.getName() + entry.getCrc())
            .forEach(entry -> checksum.update(entry.getBytes(StandardCharsets.UTF_8)));
      }
    }
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  private static boolean holds(Path jar, Class<?> type) throws IOException {
    return holds(jar, type.getName().replace('.', '/') + ".class");
  }

  private static boolean holds(Path jar, String entry) throws IOException {
    if (!Files.isRegularFile(jar) || !Files.isReadable(jar)) {
      throw new BadFileException(jar, Files.exists(jar) ? "not a readable file" : "no such file");
    }
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.getEntry(entry) != null;
    } catch (ZipException e) {
      throw new BadFileException(jar, "not a jar");
    }
  }
}
