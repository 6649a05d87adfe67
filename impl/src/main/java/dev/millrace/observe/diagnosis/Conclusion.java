package dev.millrace.observe.diagnosis;

import dev.millrace.monitor.Diagnosis;
import java.util.OptionalInt;

/** A verdict with its words. {@link Diagnosis} explains the parts. */
record Conclusion(
    Diagnosis.Verdict verdict, String summary, String advice, OptionalInt suggestedThreads) {
  Conclusion(Diagnosis.Verdict verdict, String summary, String advice) {
    this(verdict, summary, advice, OptionalInt.empty());
  }

  /** Returns this with one more sentence in its summary. */
  Conclusion and(String sentence) {
    return new Conclusion(verdict, summary + " " + sentence, advice, suggestedThreads);
  }
}
