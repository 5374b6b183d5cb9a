package opt;

/** An optional dependency, which the tests leave off the class path. */
public class Opt {
  public static void start() {}

  public static class Base extends java.io.InputStream {
    public int size;

    public static void prepare() {}

    public void inherited() {}

    @Override
    public int read() {
      return 0;
    }

    @Override
    public Object clone() {
      return this;
    }
  }

  public interface Face extends Runnable {
    Object SHARED = new Object();

    @Override
    default void run() {}

    void accept(Opt value);
  }

  public static class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
