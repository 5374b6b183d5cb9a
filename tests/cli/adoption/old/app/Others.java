package app;

import lib.Lib;

/** Nearly every method has a fault, so that the findings tell which are reachable. */
public class Others {
  static {
    Lib.removed();
  }

  static void viaDetour() {
    direct();
    Lib.used();
    new Lib.Adapter();
  }

  static void direct() {
    Lib.removed();
  }

  static void neverCalled() {
    Lib.removed();
  }

  @Deprecated
  static void annotated() {
    Lib.removed();
  }

  interface Shape {
    void called();
  }

  static class Circle implements Shape {
    @Override
    public void called() {
      Lib.removed();
    }

    public void neverDispatched() {
      Lib.removed();
    }

    @Override
    public String toString() {
      return String.valueOf(Lib.count);
    }
  }

  static class Named {
    void reflected() {
      Lib.removed();
    }
  }

  static class NeverUsed extends opt.Opt.Base {}

  public interface Service {}

  public static class Provider implements Service {
    public void provided() {
      Lib.removed();
    }
  }

  static class Client {
    Object find() {
      return java.util.ServiceLoader.load(Service.class);
    }
  }
}
