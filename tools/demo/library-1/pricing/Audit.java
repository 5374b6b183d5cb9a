package pricing;

/** Version 2 drops this class. */
public class Audit {
  public static void log(String event) {
    System.err.println(event);
  }
}
