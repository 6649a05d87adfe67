package dev.millrace.stress.model;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;

/** Builds the calls of a chosen scenario, for which Lincheck has only a Kotlin syntax. */
final class Calls {
  private Calls() {}

  static Actor to(Class<?> type, String name, List<?> arguments) {
    Method method =
        Arrays.stream(type.getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(name))
            .findFirst()
            .orElseThrow();
    return new Actor(method, arguments);
  }

  /** Reads calls such as {@code offer 1, poll}. */
  static List<Actor> parse(Class<?> type, String text) {
    return Arrays.stream(text.split(",", -1))
        .map(call -> List.of(call.trim().split(" ", -1)))
        .map(words -> to(type, words.get(0), words.stream().skip(1).map(Integer::valueOf).toList()))
        .toList();
  }
}
