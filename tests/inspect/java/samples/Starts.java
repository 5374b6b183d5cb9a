package samples;

/** Each class says when it is initialised. */
public class Starts {
  static int say(String name) {
    System.out.println("> samples.Starts$" + name);
    return 0;
  }

  interface Plain {
    int SAID = say("Plain");
  }

  interface Deep {
    int SAID = say("Deep");

    default void deep() {}
  }

  interface Between extends Deep {
    int SAID = say("Between");

    static void only() {}
  }

  interface Near extends Plain, Between {
    int SAID = say("Near");

    default void near() {}
  }

  interface OfBase {
    int SAID = say("OfBase");

    default void base() {}
  }

  static class Base implements OfBase {
    static int said = say("Base");
  }

  static class Holder {
    static int inherited = say("Holder");
  }

  static class Heir extends Holder {
    static int said = say("Heir");
  }

  static class Owner {
    static int said = say("Owner");

    static void call() {}
  }

  static class OwnersHeir extends Owner {
    static int said = say("OwnersHeir");
  }

  static class Quiet {
    static final int CONSTANT = 7;
    static int said = say("Quiet");
  }

  static class Parent {
    static int said = say("Parent");
  }

  static class Made extends Parent {
    static int said = say("Made");
  }

  interface Above {
    int SAID = say("Above");

    default void above() {}
  }

  interface Read extends Above {
    int SAID = say("Read");
  }

  /** Is public for the probe. */
  public static class Root extends Base implements Near, Runnable {
    static final String TEXT = "a\"b";
    static final char LETTER = 'x';
    static final boolean ON = true;
    static double unset;
    static Object sink = say("Root");

    @Override
    public void run() {
      unset = Quiet.CONSTANT;
      sink = new Quiet[1];
      sink = Quiet.class;
      unset = sink instanceof Quiet ? 1 : 0;
      Heir.inherited = Read.SAID;
      OwnersHeir.call();
      sink = new Made();
    }
  }
}
