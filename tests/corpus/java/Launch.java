import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** `Launch LOADER CLASS` makes the loaders of `loaders.txt`, and runs the class's `main` in one of them. */
final class Launch {
  private static final class PathLoader extends URLClassLoader {
    private final String delegation;

    PathLoader(ClassLoader parent, String delegation, String[] path) throws IOException {
      super(new URL[0], parent);
      this.delegation = delegation;
      for (String element : path)
        addURL(new File(element).toURI().toURL());
    }

    private boolean looksFirst(String name) {
      if (delegation.equals("web"))
        return !name.matches("(java|javax|jakarta)\\..*")
            && platformLoader().getResource(name.replace('.', '/') + ".class") == null;
      return delegation.equals("child-first") && !name.startsWith("java.");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (findLoadedClass(name) == null && looksFirst(name) && findResource(name.replace('.', '/') + ".class") != null)
        return findClass(name);
      return super.loadClass(name, resolve);
    }
  }

  private Launch() {}

  private static ClassLoader platformLoader() {
    return ClassLoader.getSystemClassLoader().getParent();
  }

  public static void main(String[] arguments) throws Throwable {
    Map<String, ClassLoader> loaders = new HashMap<>();
    loaders.put("application", ClassLoader.getSystemClassLoader());
    loaders.put("platform", platformLoader());
    loaders.put("bootstrap", null);
    for (String line : Files.readAllLines(Paths.get("loaders.txt"))) {
      String[] words = line.split("\\s+");
      loaders.put(words[0], new PathLoader(loaders.get(words[1]), words[2], Arrays.copyOfRange(words, 3, words.length)));
    }
    try {
      Class.forName(arguments[1], true, loaders.get(arguments[0])).getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }
}
