package dev.millrace.stress.soak;

/** A failure that the soak causes on purpose. Any other fails the round. */
final class Planted extends RuntimeException {
  private static final long serialVersionUID = 1;

  Planted() {
    super("planted", null, false, false);
  }
}
