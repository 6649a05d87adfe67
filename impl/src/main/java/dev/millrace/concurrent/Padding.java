package dev.millrace.concurrent;

/**
 * Keeps a subclass's fields 128 bytes from the object before it. That is two cache lines, since
 * many CPUs fetch them in pairs. The JVM lays out a superclass's fields first, so a second subclass
 * must supply the padding behind them.
 */
@SuppressWarnings("unused")
public abstract class Padding {
  // Fills the gap after the object header, into which the JVM would move a subclass's field.
  private int gap;
  private long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15;

  /** For subclasses. */
  protected Padding() {}
}
