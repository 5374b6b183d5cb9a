package sample;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;

/** Has each kind of constant, attribute and operand that javac writes. */
@Sample.Mark(text = "a\u001bb", numbers = {1, 2}, nested = @Target(ElementType.TYPE), on = true)
public class Sample implements Runnable {
  static final long BIG = 1L << 40;
  static final float THIRD = 1f / 3;
  static final double HALF = 0.5;

  List<@Typed String> names;

  /** Has each kind of value. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Mark {
    String text() default "";

    int[] numbers() default {};

    Target nested() default @Target({});

    boolean on() default false;

    Class<?> kind() default int[].class;
  }

  @Target(ElementType.TYPE_USE)
  @interface Typed {}

  sealed interface Shape permits Point {}

  record Point(@Mark int x, List<String> tags) implements Shape {}

  /** Is public for the module's `provides`. */
  public Sample() {}

  static Number pick(boolean small) {
    return small ? (Number) Integer.valueOf(1) : (Number) Long.valueOf(2);
  }

  @Deprecated
  int branch(final int key, @Mark String text) throws IOException {
    try {
      switch (key) {
        case 1, 2, 3:
          return new int[key][2].length;
        default:
          @Typed String joined = "<b>&amp;\"\\N" + text;
          return joined.length() + "<b>&amp;\"\\N".length() + names.size();
      }
    } catch (IllegalStateException e) {
      return 100_000;
    }
  }

  @Override
  public void run() {
    new Object() {
      Runnable task = () -> {};
    }.task.run();
  }
}
