package shop;

import pricing.Audit;
import pricing.Prices;

public class Invoice {
  public static long amount(int cents, int count) {
    return Prices.total(cents, count);
  }

  public static void cancel() {
    Audit.log("cancelled");
  }
}
