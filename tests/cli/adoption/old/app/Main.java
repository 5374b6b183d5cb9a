package app;

import lib.Lib;

public class Main {
  public static void main(String[] arguments) throws ClassNotFoundException {
    detour();
    Others.direct();
    Others.Shape shape = new Others.Circle();
    shape.called();
    Runnable later = () -> Lib.removed();
    new Thread(later).start();
    Class.forName("app.Others$Named");
  }

  static void detour() {
    Others.viaDetour();
  }
}
