package seeds;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.function.Function;
import java.util.function.Supplier;

/** Nested types, constructors, protected members, lambdas and annotations. */
public class Shapes extends AbstractList<Shapes.Shape> implements Cloneable, Serializable {
  private static final long serialVersionUID = 1;
  private final transient Shape[] items;

  @interface Tagged {
    String value() default "none";
  }

  interface Shape {
    double area();

    default Shape larger(Shape other) {
      return other != null && other.area() > area() ? other : this;
    }

    static Shape unit() {
      return () -> 1;
    }
  }

  enum Kind { ROUND, SQUARE }

  @Tagged("inner")
  final class Scaled implements Shape {
    @Override
    public double area() {
      return items.length == 0 ? 0 : Shape.super.larger(items[0]).area();
    }
  }

  Shapes(@Tagged Kind kind) {
    this(kind == Kind.ROUND ? new Shape[] {Shape.unit()} : new Shape[0]);
  }

  Shapes(Shape[] items) {
    this.items = items.clone();
    modCount++;
  }

  @Override
  public Shape get(int index) {
    Supplier<Shape> fallback = Scaled::new;
    Function<Integer, Shape> at = i -> i < items.length ? items[i] : fallback.get();
    return at.apply(index);
  }

  @Override
  public int size() {
    return items.length;
  }

  Runnable copier(final long count) {
    return new Runnable() {
      @Override
      public void run() {
        try {
          for (long i = 0; i < count; i++) Shapes.super.clone();
        } catch (CloneNotSupportedException e) {
          throw new AssertionError(Shapes.class.getName(), e);
        }
      }
    };
  }
}
