import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Does to the classes of a case what a program would, and says what the JVM threw. */
final class Observer {
  /** The outcome of linking a class, or of running one of its methods. */
  static final class Observation {
    final String step;
    final String className;
    final String error;
    final String message;
    /** The methods on the stack, as ` p/A.run`. */
    final String trace;

    Observation(String... fields) {
      step = fields[0];
      className = fields[1];
      error = fields[2];
      message = fields[3];
      trace = fields[4];
    }

    static Observation of(String step, String className, Throwable thrown) {
      if (thrown == null)
        return new Observation(step, className, "OK", "", "");
      StringBuilder trace = new StringBuilder();
      for (StackTraceElement frame : thrown.getStackTrace())
        trace.append(' ').append(frame.getClassName().replace('.', '/')).append('.').append(frame.getMethodName());
      String message = thrown.getMessage() + (thrown.getCause() == null ? "" : "; caused by " + thrown.getCause());
      return new Observation(
          step, className, thrown.getClass().getSimpleName(), message.replaceAll("\\s+", " "), trace.toString());
    }
  }

  /** Looks in the JDK and then in the class path, as the application's loader does. */
  private static final class CaseLoader extends URLClassLoader {
    CaseLoader(List<String> classPath) throws IOException {
      super(new URL[0], ClassLoader.getSystemClassLoader().getParent());
      for (String entry : classPath)
        if (!entry.isEmpty())
          addURL(new File(entry).toURI().toURL());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  private interface Loading {
    Class<?> load(String className) throws Exception;
  }

  private Observer() {}

  /** `Observer RUNS CLASS...` observes classes of the real class path, and prints a line for each observation. */
  public static void main(String[] arguments) {
    observe(Arrays.asList(arguments).subList(1, arguments.length), Boolean.parseBoolean(arguments[0]),
        name -> load(name, ClassLoader.getSystemClassLoader()),
        seen -> System.out.println(String.join("\t", seen.step, seen.className, seen.error, seen.message, seen.trace)));
  }

  static List<Observation> inFreshLoader(Case subject) throws IOException {
    List<Observation> all = new ArrayList<>();
    try (CaseLoader shared = new CaseLoader(Arrays.asList(subject.input, subject.classPath))) {
      Loading alone = name -> new CaseLoader(Arrays.asList(subject.classPath))
          .define(Files.readAllBytes(Paths.get(subject.input, name + ".class")));
      Loading loading = subject.options.contains("--isolate") ? alone : name -> load(name, shared);
      observe(subject.linked.keySet(), subject.runs(), loading, all::add);
    }
    return all;
  }

  private static Class<?> load(String className, ClassLoader loader) {
    try {
      return Class.forName(className.replace('/', '.'), false, loader);
    } catch (ClassNotFoundException absent) {
      throw new NoClassDefFoundError(className); // What an instruction that names the class would throw.
    }
  }

  private static void observe(Iterable<String> classNames, boolean runs, Loading loading, Consumer<Observation> out) {
    for (String name : classNames) {
      Class<?> type;
      try {
        type = loading.load(name);
        Linking.link(type);
      } catch (Throwable thrown) {
        out.accept(Observation.of("link", name, thrown));
        continue;
      }
      out.accept(Observation.of("link", name, null));
      for (String method : runs ? Arrays.asList("run", "run2", "run3") : Arrays.<String>asList())
        run(type, name, method, out);
    }
  }

  private static void run(Class<?> type, String className, String method, Consumer<Observation> out) {
    if (!Modifier.isPublic(type.getModifiers()))
      return;
    MethodHandle entry;
    try {
      entry = MethodHandles.publicLookup().findStatic(type, method, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException hasNone) {
      return;
    }
    try {
      entry.invokeExact();
      out.accept(Observation.of("run", className, null));
    } catch (Throwable thrown) {
      out.accept(Observation.of("run", className, thrown));
    }
  }
}
