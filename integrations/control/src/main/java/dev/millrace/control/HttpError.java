package dev.millrace.control;

/** Ends a request to the console with a status and a reason. */
final class HttpError extends Exception {
  private static final long serialVersionUID = 1;

  final int status;

  /** The key of the limit that is to blame, or an empty string. */
  final String field;

  HttpError(int status, String reason) {
    this(status, reason, "");
  }

  HttpError(int status, String reason, String field) {
    super(reason, null, false, /* writableStackTrace= */ false);
    this.status = status;
    this.field = field;
  }
}
