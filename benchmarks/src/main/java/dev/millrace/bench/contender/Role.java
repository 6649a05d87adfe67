package dev.millrace.bench.contender;

/** A contender's part in the comparison. Run folders hold these names, so none is ever renamed. */
public enum Role {
  /** The pool that this project builds. */
  SUBJECT,
  /** The pool that every ratio is taken against. */
  BASELINE,
  /** A pool with no Millrace code in it. */
  PEER,
  /** The baseline's engine over Millrace's queue. */
  QUEUE_VARIANT,
  /** Millrace's engine over another queue. */
  ENGINE_VARIANT,
  /** A point of reference, such as running tasks inline: shown, and not ranked. */
  CONTROL,
  /** The baseline entered again, whose ratio shows the noise. */
  NOISE,
  /** A user's own pool. */
  PLUGIN
}
