package pricing;

public class Prices {
  /** Returns long now: callers still compile, but those compiled before do not link. */
  public static long total(int cents, int count) {
    return (long) cents * count;
  }
}
