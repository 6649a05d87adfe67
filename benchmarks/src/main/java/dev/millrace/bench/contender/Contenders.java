package dev.millrace.bench.contender;

import java.util.List;
import java.util.function.Predicate;

/** The registry: the suite's own contenders, and then the user's. */
public final class Contenders {
  private Contenders() {}

  /**
   * Returns every contender, in the order in which tables list them, including those that need a
   * newer Java. Plugins come last, and are looked up on each call through the context class loader.
   *
   * @throws IllegalArgumentException if a plugin fails to load, or its id is ill-formed or taken
   */
  public static List<Contender> all() {
    return Plugins.appendTo(BuiltIns.ALL, Thread.currentThread().getContextClassLoader());
  }

  /**
   * Returns the contender with this id.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Contender named(String id) {
    Predicate<Contender> matches = contender -> contender.id().equals(id);
    // Fixtures call this for every pool, so a built-in is found without loading the plugins.
    return BuiltIns.ALL.stream()
        .filter(matches)
        .findFirst()
        .or(() -> all().stream().filter(matches).findFirst())
        .orElseThrow(() -> new IllegalArgumentException("Unknown contender '" + id + "'"));
  }

  /** Returns the contender that every ratio is taken against. */
  public static Contender baseline() {
    return BuiltIns.ALL.stream()
        .filter(each -> each.role() == Role.BASELINE)
        .findFirst()
        .orElseThrow();
  }
}
