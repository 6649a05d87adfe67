package dev.millrace.bench.result;

import java.util.Optional;

/**
 * What a reader must know about a row's figures. Each text is a clause about the row.
 *
 * @param fault why some or all of its forks have no score
 * @param noForks why its score is not that of any fork
 * @param convertedBatchSize the batch size that JMH's figures were converted from; 1 if none
 */
public record Caveats(Optional<String> fault, Optional<String> noForks, int convertedBatchSize) {
  static final Caveats NONE = new Caveats(Optional.empty(), Optional.empty(), 1);

  static Caveats ofFault(String fault) {
    return new Caveats(Optional.of(fault), Optional.empty(), 1);
  }

  /** Returns why the row cannot be shown to be free of a regression, if there is such a reason. */
  public Optional<String> obstacle() {
    return fault.or(() -> noForks);
  }

  /** Returns how the figures differ from those that JMH printed, if they do. */
  public Optional<String> conversion() {
    return convertedBatchSize == 1
        ? Optional.empty()
        : Optional.of(
            "JMH scored batches of "
                + convertedBatchSize
                + " calls, and the figures here are for one call");
  }
}
