package assumed;

import lib.Lib;
import opt.Opt;

/** Has faults that an assumed class must not hide. */
public class Assumed extends Opt.Base {
  void own() {
    Opt.start();
    Lib.removed();
  }

  static class Child extends Assumed {
    int inSubclass() {
      return Lib.count;
    }

    Object inCallSite() {
      return (java.util.function.Supplier<Opt.Face>) () -> value -> Lib.removed();
    }
  }
}
