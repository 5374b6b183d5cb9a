package samples;

import java.lang.ref.SoftReference;
import java.util.concurrent.ForkJoinPool;

/** Each nested class meets another rule of HotSpot's layouts. */
public class Layouts {
  static class Mixed {
    boolean z;
    Object o;
    long j;
    char c;
    int i;
    byte b;
    double d;
    int[] a;
    static long ignored;
  }

  static class SmallInGap {
    byte b;
    long j;
    short s;
    byte c;
    byte d;
  }

  static class ReferenceInGap {
    long j;
    Object o;
    Object p;
  }

  static class Wide {
    long j;
  }

  static class InWidesGap extends Wide {
    byte b;
    Object o;
  }

  static class InSecondGap extends InWidesGap {
    short s;
    long k;
    byte c;
    int i;
  }

  static class EndsInReference {
    Object o;
  }

  static class AfterReference extends EndsInReference {
    int i;
    Object p;
    long j;
    byte b;
  }

  static class OfThread extends Thread {
    byte b;
    Object o;
    long j;
  }

  static class OfThreadTwice extends OfThread {
    Object p;
    long k;
    int i;
  }

  static class EmptyThread extends Thread {}

  static class OfEmptyThread extends EmptyThread {
    int i;
  }

  static class OfPool extends ForkJoinPool {
    int i;
    long j;
  }

  static class PoolWithReference extends ForkJoinPool {
    Object o;
  }

  static class AfterPoolsReference extends PoolWithReference {
    int i;
    long j;
    Object p;
    Object q;
  }

  static class AfterPoolsOddReference extends PoolWithReference {
    int i;
    long j;
    Object p;
  }

  static class OfLoader extends ClassLoader {
    boolean z;
    long j;
  }

  static class OfError extends InternalError {
    private static final long serialVersionUID = 1;
    boolean z;
  }

  static class OfReference extends SoftReference<Object> {
    int i;

    OfReference() {
      super(null);
    }
  }
}
