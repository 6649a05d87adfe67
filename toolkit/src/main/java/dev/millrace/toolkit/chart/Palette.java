package dev.millrace.toolkit.chart;

import java.awt.Color;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The colours of charts, in light and dark mode. No colour carries information that a shape does
 * not also carry.
 */
enum Palette {
  BACKGROUND(0xfefefe, 0x14181e),
  TEXT(0x1f2328, 0xe6edf3),
  FAINT(0x6b7480, 0x9aa4b0),
  GRID(0xdde1e6, 0x333b45),
  BLUE(0x0068a8, 0x62b8f0),
  ORANGE(0xc75400, 0xffa04d),
  GREY(0x444b54, 0xcdd5de),
  PURPLE(0xa8508a, 0xe69fca),
  TEAL(0x00866a, 0x3fd0ac),
  GOLD(0x9a7400, 0xf0dc50),
  VIOLET(0x5a45c8, 0xab9dff);

  static final List<Palette> SERIES = List.of(BLUE, ORANGE, GREY, PURPLE, TEAL, GOLD, VIOLET);

  private final int light;
  private final int dark;

  Palette(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  Color color() {
    return new Color(light);
  }

  /** Returns the CSS that replaces each colour in dark mode. */
  static String darkModeRules() {
    return Stream.of(values())
        .map(colour -> colour.rule("fill") + colour.rule("stroke"))
        .collect(Collectors.joining("", "@media(prefers-color-scheme:dark){", "}"));
  }

  private String rule(String property) {
    Color color = color();
    return String.format(
        Locale.ROOT,
        "[%1$s=\"rgb(%2$d,%3$d,%4$d)\"]{%1$s:#%5$06x}",
        property,
        color.getRed(),
        color.getGreen(),
        color.getBlue(),
        dark);
  }
}
