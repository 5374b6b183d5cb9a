package pricing;

public class Prices {
  public static int total(int cents, int count) {
    return cents * count;
  }
}
