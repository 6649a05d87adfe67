package dev.millrace.task;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Looks inside a Java agent's wrapper, to find a task's label and its future. It is still the
 * wrapper that runs.
 *
 * <p>The JDK's patched classes create such a wrapper, so its class is on the boot class path, and
 * in none of the JDK's modules. Its task is its one field of that type.
 */
public final class AgentWrappers {
  private static final ClassValue<Optional<Field>> TASK_FIELD =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          List<Field> tasks =
              Stream.of(type.getDeclaredFields()).filter(AgentWrappers::holdsTask).toList();
          return tasks.size() == 1 && tasks.get(0).trySetAccessible()
              ? Optional.of(tasks.get(0))
              : Optional.empty();
        }
      };

  private AgentWrappers() {}

  /** Returns the task inside any agents' wrappers, or else the task itself. */
  public static Runnable unwrap(Runnable task) {
    return mayBeWrapper(task) && inside(task) instanceof Runnable inner ? inner : task;
  }

  /** The same for a {@code Runnable} or a {@code Callable}. */
  public static Object unwrapAny(Object task) {
    return mayBeWrapper(task) ? inside(task) : task;
  }

  private static Object inside(Object task) {
    try {
      Field field = TASK_FIELD.get(task.getClass()).orElse(null);
      Object inner = field == null ? null : field.get(task);
      return inner == null ? task : unwrapAny(inner);
    } catch (IllegalAccessException | VirtualMachineError | LinkageError unreadable) {
      return task; // A worker calls this with a task in hand, which it must not lose.
    }
  }

  static boolean mayBeWrapper(Object task) {
    Class<?> type = task.getClass();
    return type.getClassLoader() == null && !type.getModule().isNamed() && !type.isHidden();
  }

  private static boolean holdsTask(Field field) {
    return !Modifier.isStatic(field.getModifiers())
        && (field.getType() == Runnable.class || field.getType() == Callable.class);
  }
}
