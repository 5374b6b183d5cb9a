package lib;

/** Lacks two members, and has come to need the optional dependency. */
public class Lib {
  public static void used() {
    opt.Opt.start();
  }

  public static void unused() {
    opt.Opt.start();
  }

  public static class Adapter extends opt.Opt.Base {}
}
