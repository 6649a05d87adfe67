package dev.millrace.bench.contender;

import java.util.List;
import java.util.function.Predicate;

/** The registry: the suite's own contenders, and then the user's. */
public final class Contenders {
  /** The id of Millrace's general pool. */
  public static final String SUBJECT = "millrace";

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

  /**
   * Returns that contender for a case of this family. JMH's parameter has one default for all
   * cases, so {@code millrace} stands for Millrace's pool in every family. A plugin also enters the
   * service families.
   *
   * @throws IllegalArgumentException if it is another kind of pool
   */
  public static Contender named(String id, String family) {
    Contender named = id.equals(SUBJECT) ? subjectOf(family) : named(id);
    boolean pluginInService = named.role() == Role.PLUGIN && Family.isService(family);
    if (!named.family().equals(family) && !named.family().equals(Family.BARE) && !pluginInService) {
      throw new IllegalArgumentException(id + " is not the kind of pool that this case is for");
    }
    return named;
  }

  /** Returns Millrace's pool in a family. */
  public static Contender subjectOf(String family) {
    return BuiltIns.ALL.stream()
        .filter(each -> each.role() == Role.SUBJECT && each.family().equals(family))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the contender that ratios are taken against in the general family. */
  public static Contender baseline() {
    return BuiltIns.ALL.stream()
        .filter(each -> each.role() == Role.BASELINE)
        .findFirst()
        .orElseThrow();
  }
}
