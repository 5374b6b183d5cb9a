import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Asks the JVM what classlint predicts. It runs as its own agent, and takes a file of lines such as
 * "layout p.C" or "run p.C". It repeats each line after "== ", and then answers it.
 */
public final class Probe {
  private static Instrumentation instrumentation;
  private static Object unsafe;

  private Probe() {}

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) throws Exception {
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe = instance.get(null);
    for (String line : Files.readAllLines(Paths.get(arguments[0]))) {
      System.out.println("== " + line);
      String name = line.substring(line.indexOf(' ') + 1);
      if (line.startsWith("layout ")) {
        printLayout(name);
      } else if (Runnable.class.isAssignableFrom(Class.forName(name))) {
        ((Runnable) Class.forName(name).getConstructor().newInstance()).run();
      }
    }
    System.out.println("== end");
    System.exit(0);
  }

  private static void printLayout(String name) {
    try {
      Class<?> type = Class.forName(name, false, Probe.class.getClassLoader());
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())) {
            Object offset = callUnsafe("objectFieldOffset", Field.class, field);
            System.out.println("> " + owner.getName() + "." + field.getName() + " " + offset);
          }
        }
      }
      if (!Modifier.isAbstract(type.getModifiers())) {
        Object instance = callUnsafe("allocateInstance", Class.class, type);
        System.out.println("> size " + instrumentation.getObjectSize(instance));
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      System.out.println("unknown: " + e);
    }
  }

  private static Object callUnsafe(String method, Class<?> parameter, Object argument)
      throws ReflectiveOperationException {
    return unsafe.getClass().getMethod(method, parameter).invoke(unsafe, argument);
  }
}
