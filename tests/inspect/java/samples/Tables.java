package samples;

/** The top of a hierarchy that crosses packages. */
public class Tables {
  void closed() {}

  void reopened() {}

  /** Makes one package-private method public. */
  public static class Middle extends Tables {
    @Override
    public void reopened() {}
  }

  /** Declares a method. */
  public interface General {
    void chosen();

    void left();
  }

  /** Gives it a default. */
  public interface Special extends General {
    @Override
    default void chosen() {}
  }
}
