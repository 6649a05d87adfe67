package dev.millrace.bench.contender;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/** Finds the user's {@link PoolProvider}s, and says in one line what is wrong with a bad one. */
final class Plugins {
  private static final Pattern ID = Pattern.compile("[a-z0-9-]{1,40}");
  private static final int ABOUT_LENGTH = 70;

  private Plugins() {}

  /** Returns the given contenders, followed by the plugins that the loader can see. */
  static List<Contender> appendTo(List<Contender> builtIns, ClassLoader loader) {
    List<Contender> all = new ArrayList<>(builtIns);
    try {
      for (PoolProvider provider :
          ServiceLoader.load(PoolProvider.class, new NamingLoader(loader))) {
        Contender plugin = describe(provider);
        checkId(provider, plugin.id(), all);
        all.add(plugin);
      }
    } catch (ServiceConfigurationError e) {
      String cause = e.getCause() == null ? "" : ": " + rootCause(e);
      throw new IllegalArgumentException(
          oneLine("A plugin failed to load: " + e.getMessage() + cause), e);
    }
    return List.copyOf(all);
  }

  private static Contender describe(PoolProvider provider) {
    try {
      return new Contender(
          Objects.requireNonNull(provider.id(), "id() returned null"),
          Family.GENERAL,
          Role.PLUGIN,
          shortened(Objects.requireNonNull(provider.about(), "about() returned null")),
          BuiltIns.setOf(
              Objects.requireNonNull(provider.lacks(), "lacks() returned null")
                  .toArray(Ability[]::new)),
          BuiltIns.OLDEST_JAVA,
          provider::start);
    } catch (RuntimeException | LinkageError e) {
      throw new IllegalArgumentException(complaint(provider, "failed to load: " + rootCause(e)), e);
    }
  }

  private static void checkId(PoolProvider provider, String id, List<Contender> others) {
    if (!ID.matcher(id).matches()) {
      throw new IllegalArgumentException(
          complaint(
              provider,
              "has the id '" + id + "': use 1 to 40 lower-case letters, digits and hyphens"));
    }
    if (others.stream().anyMatch(other -> other.id().equals(id))) {
      throw new IllegalArgumentException(
          complaint(provider, "has the id '" + id + "', which is already taken"));
    }
  }

  private static String complaint(PoolProvider provider, String problem) {
    return oneLine("Plugin " + provider.getClass().getName() + " " + problem);
  }

  private static String shortened(String about) {
    String line = oneLine(about);
    return line.length() <= ABOUT_LENGTH ? line : line.substring(0, ABOUT_LENGTH - 3) + "...";
  }

  private static String oneLine(String text) {
    return text.strip().replaceAll("\\s*\\R\\s*", " ");
  }

  private static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }

  /** ServiceLoader lets a linkage error through without saying which provider it was loading. */
  private static final class NamingLoader extends ClassLoader {
    NamingLoader(ClassLoader parent) {
      super(parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      try {
        return super.loadClass(name, resolve);
      } catch (LinkageError e) {
        throw new ServiceConfigurationError(name + " could not be linked", e);
      }
    }
  }
}
