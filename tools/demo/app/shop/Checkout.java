package shop;

import pricing.Coupon;
import pricing.Discount;

public class Checkout {
  public static Discount welcomeOffer() {
    return new Coupon();
  }
}
