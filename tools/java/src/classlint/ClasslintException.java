package classlint;

/** The classes could not be checked, so nothing is known about them. */
public final class ClasslintException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ClasslintException(String message) {
    super(message);
  }

  public ClasslintException(String message, Throwable cause) {
    super(message, cause);
  }
}
