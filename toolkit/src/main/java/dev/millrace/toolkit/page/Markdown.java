package dev.millrace.toolkit.page;

import dev.millrace.toolkit.Text;
import java.util.regex.Pattern;

/** Keeps text from being read as GitHub's Markdown. */
public final class Markdown {
  /** What could open markup, a link or a mention, anywhere or at the start of a line. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*_\\[\\]<>&|~#$@]|:(?=\\S)|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= |$)");

  /** What opens a mention, a reference to an issue or an emoji in a comment. */
  private static final Pattern REFERENCE = Pattern.compile("\\\\[@#:]|(?i:gh)-(?=\\d)");

  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");
  private static final String ZERO_WIDTH_SPACE = "&#8203;";

  private Markdown() {}

  /** Returns one line that shows as this text in a file. */
  static String escape(String text) {
    return MARKUP.matcher(Text.plain(text).stripLeading()).replaceAll("\\\\$0");
  }

  /**
   * Returns one line of ASCII that shows as this text in a comment. There GitHub finds mentions in
   * the rendered text, where a backslash is gone, so an invisible space breaks each up.
   */
  public static String escapeForComment(String text) {
    return NOT_ASCII
        .matcher(REFERENCE.matcher(escape(text)).replaceAll("$0" + ZERO_WIDTH_SPACE))
        .replaceAll(letter -> "&#" + letter.group().codePointAt(0) + ";");
  }
}
