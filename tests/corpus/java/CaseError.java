/** A mistake in the text of a case. */
final class CaseError extends RuntimeException {
  private static final long serialVersionUID = 1;

  CaseError(String message) {
    super(message);
  }
}
