package dev.millrace.bench.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/**
 * Reads the names in the local headers of a zip file. No checksum covers a name, so a damaged one
 * shows only by differing from its copy. {@code ZipFile} never reads that copy, and {@code
 * ZipInputStream} refuses some valid files.
 */
final class ZipHeaders {
  /** For names not marked as UTF-8. A run's own are ASCII, and its folder may have any name. */
  static final Charset OTHER_NAMES = ISO_8859_1;

  // From section 4.3.7 of PKWARE's APPNOTE.TXT.
  private static final int SIGNATURE = 0x04034b50;
  private static final int FLAGS_AT = 6;
  private static final int NAME_LENGTH_AT = 26;
  private static final int NAME_AT = 30;
  private static final int UTF_8_FLAG = 1 << 11;

  private ZipHeaders() {}

  /** Returns those of these names, written with slashes, that no local header has. */
  static Set<String> missing(Set<String> names, Path archive) throws IOException {
    Set<String> missing = new HashSet<>(names);
    try (FileChannel file = FileChannel.open(archive)) {
      ByteBuffer bytes =
          file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = 0; at <= bytes.limit() - NAME_AT; at++) {
        if (bytes.getInt(at) == SIGNATURE) {
          missing.remove(nameInHeader(bytes, at));
        }
      }
    }
    return missing;
  }

  private static String nameInHeader(ByteBuffer bytes, int header) {
    int start = header + NAME_AT;
    int length = Math.min(bytes.getChar(header + NAME_LENGTH_AT), bytes.limit() - start);
    Charset charset = (bytes.getChar(header + FLAGS_AT) & UTF_8_FLAG) == 0 ? OTHER_NAMES : UTF_8;
    return FilenameUtils.separatorsToUnix(charset.decode(bytes.slice(start, length)).toString());
  }
}
