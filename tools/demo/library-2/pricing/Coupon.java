package pricing;

/** No longer a Discount. */
public class Coupon {}
