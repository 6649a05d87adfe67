package dev.millrace.control;

/** A source whose documents the test hands over itself. */
final class ManualSource implements ConfigSource {
  private final String name;
  private Listener listener;

  ManualSource(String name, PoolRegistry registry) {
    this.name = name;
    registry.follow(this);
  }

  void publish(String... lines) {
    listener.onText(String.join("\n", lines));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public AutoCloseable start(Listener listener) {
    this.listener = listener;
    listener.onText("");
    return () -> {};
  }
}
