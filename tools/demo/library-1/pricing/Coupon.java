package pricing;

public class Coupon extends Discount {}
