package dev.millrace.baseline;

/**
 * Something that the released docs show.
 *
 * @param name what the changelog calls it
 * @param text how it is used
 */
record Use(String name, String text) {
  static Use parse(String line) {
    String[] parts = line.split(" \\| ", 2);
    return new Use(parts[0], parts[1]);
  }

  /** Returns whether it has this name, or is a member or an option of what has. */
  boolean isPartOf(String whole) {
    return name.equals(whole) || name.startsWith(whole + ".") || name.startsWith(whole + " ");
  }
}
