package guards;

import lib.Lib;
import opt.Opt;

public class Guards {
  static void exact() {
    try {
      Opt.start();
    } catch (NoClassDefFoundError expected) {
      return;
    }
  }

  static void superclass() {
    try {
      Lib.removed();
    } catch (IncompatibleClassChangeError expected) {
      return;
    }
  }

  static void aroundFinally() {
    try {
      try {
        Lib.removed();
      } finally {
        exact();
      }
    } catch (LinkageError expected) {
      return;
    }
  }

  static Object brokenDependency() {
    try {
      return new Lib.Adapter();
    } catch (NoClassDefFoundError expected) {
      return null;
    }
  }

  public static void main(String[] arguments) {
    superclass();
    aroundFinally();
    brokenDependency();
  }

  static class Unguarded {
    static void otherError() {
      try {
        Lib.removed();
      } catch (NoClassDefFoundError | Exception other) {
        return;
      }
    }

    static void catchAll() {
      try {
        Lib.removed();
      } catch (Throwable anything) {
        return;
      } finally {
        exact();
      }
    }

    static void afterwards() {
      try {
        exact();
      } catch (NoSuchMethodError tooEarly) {
        Lib.removed();
      }
    }

    static Object bareDependency() {
      return new Lib.Adapter();
    }
  }

  static class Futile {
    public static void main(String[] arguments) {
      try {
        throw new Opt.Failure();
      } catch (NoClassDefFoundError neverReached) {
        return;
      }
    }
  }
}
