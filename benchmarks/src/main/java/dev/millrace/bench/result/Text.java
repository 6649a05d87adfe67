package dev.millrace.bench.result;

import java.util.regex.Pattern;

/** Makes text from a file fit to show. */
public final class Text {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

  private Text() {}

  /** Returns it as one line that a terminal takes no commands from, and that XML can hold. */
  public static String plain(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }

  /** Returns a number and its noun, such as "2 threads". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
