package sound;

import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import opt.Opt;

/** Is sound with the optional dependency, so it must be with that assumed. */
public class Sound extends Opt.Base implements Opt.Face, Runnable {
  @Override
  public void accept(Opt value) {}

  @Override
  public void run() {
    Opt.Face.super.run();
  }

  static class Child extends Sound implements java.io.Closeable {
    InputStream use(Sound other, boolean which) {
      inherited();
      super.inherited();
      prepare();
      size = other.size + other.clone().hashCode() + SHARED.hashCode();
      return which ? this : other;
    }
  }

  static Object dynamic(Child child) {
    Opt.Face face = value -> Opt.start();
    Runnable start = Opt::start;
    Consumer<InputStream> sink = stream -> {};
    Consumer<Child> narrow = sink::accept;
    Supplier<InputStream> source = Child::new;
    try {
      return new Object[] {face, start, narrow, source, Opt[].class, (Runnable) child::inherited};
    } catch (Opt.Failure failure) {
      throw failure;
    }
  }
}
