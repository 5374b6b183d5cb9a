package pricing;

public class Discount {}
