package lib;

public class Lib {
  public static int count;

  public static void removed() {}

  public static void used() {}

  public static void unused() {}

  public static class Adapter {}
}
