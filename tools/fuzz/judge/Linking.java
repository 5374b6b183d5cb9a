import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** Links a class without initialising it, on Java 8 and later. The JVM needs no option for it. */
final class Linking {
  /** No field can have this name, since a semicolon is illegal in one. */
  private static final String ABSENT_FIELD = ";";
  /** Null on Java 8. */
  private static final Method PRIVATE_LOOKUP_IN = findPrivateLookupIn();

  private Linking() {}

  /**
   * Throws what linking throws. HotSpot links a class before it searches it for a member, and unlike
   * reflection, that search loads none of the types that the members' descriptors name.
   *
   * <p>The class must not be in a named module.
   */
  static void link(Class<?> type) throws Throwable {
    Lookup inside = lookupInside(type);
    try {
      inside.findStaticGetter(type, ABSENT_FIELD, int.class);
    } catch (NoSuchFieldException linked) {
      return;
    } catch (IllegalAccessException failure) {
      throw failure.getCause() == null ? failure : failure.getCause();
    }
  }

  private static Lookup lookupInside(Class<?> type) throws ReflectiveOperationException {
    if (PRIVATE_LOOKUP_IN == null) {
      Constructor<Lookup> withFullAccess = Lookup.class.getDeclaredConstructor(Class.class, int.class);
      withFullAccess.setAccessible(true);
      return withFullAccess.newInstance(type, Lookup.PUBLIC | Lookup.PROTECTED | Lookup.PACKAGE | Lookup.PRIVATE);
    }
    return (Lookup) PRIVATE_LOOKUP_IN.invoke(null, type, MethodHandles.lookup());
  }

  private static Method findPrivateLookupIn() {
    try {
      return MethodHandles.class.getMethod("privateLookupIn", Class.class, Lookup.class);
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }
}
