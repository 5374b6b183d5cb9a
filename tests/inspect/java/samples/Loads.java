package samples;

/** No class has two methods that load others, as the JVM takes methods in any order. */
public class Loads {
  interface Top {}

  interface Left extends Top {}

  interface Right {
    default Shape shape() {
      return new Square();
    }
  }

  static class Shape {}

  static class Square extends Shape {}

  static class Circle extends Shape {}

  static class Trouble extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  interface Service {}

  static class Provider implements Service {}

  static class Unneeded {}

  static class Base {
    Shape round() {
      return new Circle();
    }
  }

  static class Root extends Base implements Left, Right {
    Unneeded field;

    Service service(Object any) {
      try {
        field = (Unneeded) any;
        return new Provider();
      } catch (Trouble e) {
        return null;
      }
    }
  }
}
