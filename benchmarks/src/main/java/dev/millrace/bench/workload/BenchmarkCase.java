package dev.millrace.bench.workload;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.millrace.bench.contender.Ability;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Case} declares, and the JMH benchmark that measures it. The marked components are
 * missing where an earlier build describes its cases.
 *
 * @param benchmark the qualified name of the benchmark method
 * @param variant what this row of the case runs with
 */
public record BenchmarkCase(
    String id,
    String benchmark,
    String family,
    String about,
    Score score,
    List<Ability> needs,
    Reach reach,
    List<String> guests,
    List<String> tooSlow,
    List<String> sweeps,
    int millis,
    int iterationsPerTurn,
    int revision,
    boolean onlyIfNamed,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Quantity> takes,
    @JsonSetter(nulls = Nulls.SET) @Nullable Tasks tasks,
    @JsonSetter(nulls = Nulls.SET) @Nullable Variant variant) {

  /** Returns the name of the workload that this is a case of. */
  public String workload() {
    return id.substring(0, id.indexOf('.'));
  }

  /** Returns the id that it was declared with, before any value was added. */
  public String declaredId() {
    return variant == null ? id : variant.of();
  }

  /** Returns the names that choose it. */
  public List<String> names() {
    return List.of(workload(), declaredId(), id);
  }

  /** Returns its line, with its sizes filled in. */
  public String description() {
    if (variant == null) {
      return about;
    }
    String line =
        about.replace("{burst}", String.format(Locale.ROOT, "%,d", variant.shape().burst()));
    for (Quantity quantity : Quantity.values()) {
      line = line.replace(placeOf(quantity), quantity.phrase(variant.shape().get(quantity)));
    }
    return about.startsWith("{task}") ? "A" + line.substring(1) : line;
  }

  /** Returns whether a user's jar brought it. */
  public boolean fromPlugin() {
    return !isBuiltIn(benchmark);
  }

  static boolean isBuiltIn(String benchmark) {
    return benchmark.startsWith(Case.class.getPackageName() + ".");
  }

  /** Returns whether it can be measured at this point of a sweep. */
  public boolean canRunAt(Map<Quantity, Long> point, int cores) {
    return shapeAt(point, cores).obstacle(requireNonNull(tasks), cores).isEmpty();
  }

  /** Returns the row of this case at one point of a sweep. It must take each quantity. */
  public BenchmarkCase at(Map<Quantity, Long> point, int cores) {
    Variant own = requireNonNull(variant);
    Shape shape = shapeAt(point, cores);
    BenchmarkCase row = this;
    for (Map.Entry<Quantity, Long> value : point.entrySet()) {
      Quantity quantity = value.getKey();
      String label = quantity.label(value.getValue());
      row =
          row.with(
              quantity + "-" + label,
              quantity + "=" + label,
              about.contains(placeOf(quantity)) ? "" : ", with " + placeOf(quantity),
              new Variant(own.of(), shape, own.params()));
    }
    Optional<String> obstacle = shape.obstacle(requireNonNull(tasks), cores);
    if (obstacle.isPresent()) {
      throw new IllegalArgumentException(row.id + " " + obstacle.get());
    }
    return row;
  }

  /** Returns the row for one value of one of JMH's parameters. */
  BenchmarkCase withParam(String name, String value, String idPart) {
    Variant own = requireNonNull(variant);
    Map<String, String> params = new TreeMap<>(own.params());
    params.put(name, value);
    String step = name + "=" + value;
    return with(idPart, step, ", " + step, new Variant(own.of(), own.shape(), params));
  }

  /** A row belongs only to the series of its own values, and not to those of its case. */
  private BenchmarkCase with(String idPart, String step, String remark, Variant varied) {
    List<String> steps = new ArrayList<>(id.equals(declaredId()) ? List.of() : sweeps);
    steps.add(step);
    return new BenchmarkCase(
        id + "." + idPart,
        benchmark,
        family,
        about + remark,
        score,
        needs,
        reach,
        guests,
        tooSlow,
        steps,
        millis,
        iterationsPerTurn,
        revision,
        onlyIfNamed,
        takes,
        tasks,
        varied);
  }

  private Shape shapeAt(Map<Quantity, Long> point, int cores) {
    return requireNonNull(variant).shape().with(point, requireNonNull(tasks), cores);
  }

  private static String placeOf(Quantity quantity) {
    return "{" + quantity + "}";
  }
}
