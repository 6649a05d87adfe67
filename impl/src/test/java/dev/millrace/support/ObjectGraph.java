package dev.millrace.support;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/**
 * Measures what an object keeps alive, whatever its layout. The JDK's classes are closed to
 * reflection, so its containers are read through their methods and its other objects are leaves.
 */
public final class ObjectGraph {
  private ObjectGraph() {}

  /** Every object reachable from the root, the root included. */
  public static Set<Object> reachableFrom(Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>();
    pending.add(root);
    while (!pending.isEmpty()) {
      Object next = pending.remove();
      if (seen.add(next)) {
        referents(next).stream().filter(Objects::nonNull).forEach(pending::add);
      }
    }
    return seen;
  }

  /** The number of objects reachable from the root, plus the slots of the arrays among them. */
  public static long weight(Object root) {
    return reachableFrom(root).stream().mapToLong(object -> 1L + slots(object)).sum();
  }

  private static int slots(Object object) {
    if (object instanceof AtomicReferenceArray<?> array) {
      return array.length();
    }
    return object.getClass().isArray() ? Array.getLength(object) : 0;
  }

  private static Collection<?> referents(Object object) {
    if (object instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (object instanceof AtomicReferenceArray<?> array) {
      return IntStream.range(0, array.length()).mapToObj(array::get).toList();
    }
    if (object instanceof AtomicReference<?> reference) {
      return Collections.singleton(reference.get());
    }
    if (object instanceof Collection<?> collection && !isOpen(object.getClass())) {
      return collection;
    }
    return fieldValues(object);
  }

  private static List<Object> fieldValues(Object object) {
    List<Object> values = new ArrayList<>();
    for (Class<?> type = object.getClass(); isOpen(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
          values.add(read(field, object));
        }
      }
    }
    return values;
  }

  private static boolean isOpen(Class<?> type) {
    return !type.getModule().isNamed();
  }

  private static Object read(Field field, Object object) {
    try {
      field.setAccessible(true);
      return field.get(object);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read " + field, e);
    }
  }
}
