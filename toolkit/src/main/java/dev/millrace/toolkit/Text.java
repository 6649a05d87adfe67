package dev.millrace.toolkit;

import java.util.regex.Pattern;

/** Prepares text for display. */
public final class Text {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

  private Text() {}

  /**
   * Returns the text as one line, without the characters that control a terminal or are invalid in
   * XML.
   */
  public static String plain(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }

  /** Returns the text, cut in the middle if it has more than so many letters. */
  public static String shortened(String text, int longest) {
    int[] letters = text.codePoints().toArray();
    int half = longest / 2;
    return letters.length <= longest
        ? text
        : new String(letters, 0, half - 1) + "…" + new String(letters, letters.length - half, half);
  }

  /** Returns a number and its noun, such as "2 threads". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
