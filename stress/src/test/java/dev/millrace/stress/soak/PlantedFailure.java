package dev.millrace.stress.soak;

/** A failure that the soak causes on purpose. Any other fails the round. */
final class PlantedFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  PlantedFailure() {
    super("planted", null, false, false);
  }
}
