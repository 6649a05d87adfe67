package dev.millrace.spring;

import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;

/** Finds beans without creating any. */
final class Singletons {
  private Singletons() {}

  /** Returns those of a type that exist already, by name. */
  static <T> Map<String, T> of(ConfigurableApplicationContext context, Class<T> type) {
    Map<String, T> beans = new LinkedHashMap<>();
    for (String name :
        context.getBeanNamesForType(
            type, /* includeNonSingletons= */ false, /* allowEagerInit= */ false)) {
      if (context.getBeanFactory().containsSingleton(name)
          && type.isInstance(context.getBean(name))) { // A bean method may return null.
        beans.put(name, context.getBean(name, type));
      }
    }
    return beans;
  }
}
