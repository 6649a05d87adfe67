package dev.millrace.bench.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Made-up rows to compare. */
final class Rows {
  private Rows() {}

  static Row of(int number, JudgedFigure figure) {
    Key key = new Key("row" + number, "avgt", 1, 1, Map.of(), 1, 0);
    return new Row(
        key,
        key.benchmark(),
        "",
        Map.of(),
        List.of(figure),
        new TreeMap<>(),
        List.of(),
        Optional.empty(),
        Caveats.NONE);
  }
}
