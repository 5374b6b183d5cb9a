import classlint.Checker;
import classlint.Classlint;
import classlint.ClasslintException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Judges a file of {@code stream} requests on all cores, and prints a verdict a line. */
final class OneByOne {
  private OneByOne() {}

  /** Takes {@code jvm FILE JAR...} or {@code client FILE CLASSLINT OPTION...}. */
  public static void main(String[] arguments) throws IOException {
    List<byte[]> classes = readRequests(Path.of(arguments[1]));
    List<String> rest = List.of(arguments).subList(2, arguments.length);
    if (arguments[0].equals("jvm")) {
      ClassIndex index = new ClassIndex(rest);
      Map<String, byte[]> dependencies = new HashMap<>();
      for (String file : index.files()) dependencies.put(file, index.read(file));
      print(classes, bytes -> new FreshLoader(dependencies).judge(bytes));
      return;
    }
    String[] options = rest.subList(1, rest.size()).toArray(new String[0]);
    Path program = Path.of(rest.get(0));
    try (Checker checker = Classlint.builder().executable(program).classPath().arguments(options).build()) {
      print(classes, bytes -> ask(checker, bytes));
    }
  }

  private static List<byte[]> readRequests(Path file) throws IOException {
    List<byte[]> classes = new ArrayList<>();
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      while (in.available() > 0) classes.add(in.readNBytes(in.readInt()));
    }
    return classes;
  }

  private static void print(List<byte[]> classes, Function<byte[], String> judge) {
    System.out.println(String.join("\n", classes.parallelStream().map(judge).toList()));
  }

  private static String ask(Checker checker, byte[] bytes) {
    try {
      return checker.check(bytes).verdict();
    } catch (ClasslintException refusal) {
      return "UNCHECKED";
    }
  }

  /** It defines the dependencies too, since a class shares a package only with those of its own loader. */
  private static final class FreshLoader extends ClassLoader {
    private final Map<String, byte[]> dependencies;

    FreshLoader(Map<String, byte[]> dependencies) {
      super(getPlatformClassLoader());
      this.dependencies = dependencies;
    }

    /** Asks the JDK last, since each miss there would cost an exception. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.startsWith("java") || !dependencies.containsKey(ClassIndex.fileOf(name))) {
        return super.loadClass(name, resolve);
      }
      Class<?> known = findLoadedClass(name);
      return known == null ? findClass(name) : known;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = dependencies.get(ClassIndex.fileOf(name));
      if (bytes == null) throw new ClassNotFoundException(name);
      return defineClass(name, bytes, 0, bytes.length);
    }

    String judge(byte[] bytes) {
      try {
        Linking.link(defineClass(null, bytes, 0, bytes.length));
        return "OK";
      } catch (Throwable fault) {
        return fault.getClass().getSimpleName();
      }
    }
  }
}
