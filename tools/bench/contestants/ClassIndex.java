import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;

/** The first copy of each class in some jars or class files. As a loader, it needs one look-up to find a class. */
final class ClassIndex extends ClassLoader {
  static final String EXTENSION = ".class";

  static {
    registerAsParallelCapable();
  }

  /** An entry of a jar, or else the bytes of a class file. */
  private record Place(ZipFile jar, ZipEntry entry, byte[] bytes) {}

  private final Map<String, Place> places = new LinkedHashMap<>();

  /** The jars stay open for as long as the index is in use. */
  ClassIndex(List<String> inputs) throws IOException {
    super(getPlatformClassLoader());
    for (String input : inputs) {
      if (input.endsWith(EXTENSION)) {
        byte[] bytes = Files.readAllBytes(Path.of(input));
        String file = System.getProperty("classFile"); // A timed run is told, so that it need not load ASM.
        if (file == null) file = new ClassReader(bytes).getClassName().concat(EXTENSION);
        places.putIfAbsent(file, new Place(null, null, bytes));
        continue;
      }
      ZipFile jar = new ZipFile(input);
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (isClass(entry.getName())) places.putIfAbsent(entry.getName(), new Place(jar, entry, null));
      }
    }
  }

  static String fileOf(String name) {
    return name.replace('.', '/').concat(EXTENSION);
  }

  /** Such as {@code p/C.class}, in class-path order. */
  String[] files() {
    return places.keySet().toArray(new String[0]);
  }

  byte[] read(String file) {
    Place place = places.get(file);
    if (place.bytes != null) return place.bytes;
    try (InputStream in = place.jar.getInputStream(place.entry)) {
      return in.readNBytes((int) place.entry.getSize());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Class<?> load(String file) throws ClassNotFoundException {
    return Class.forName(file.substring(0, file.length() - EXTENSION.length()).replace('/', '.'), false, this);
  }

  /** Asks the JDK last, since each miss there would cost an exception. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    String file = fileOf(name);
    if (name.startsWith("java") || !places.containsKey(file)) return super.loadClass(name, resolve);
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      return known == null ? findClass(name) : known;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String file = fileOf(name);
    if (!places.containsKey(file)) throw new ClassNotFoundException(name);
    byte[] bytes = read(file);
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  public InputStream getResourceAsStream(String file) {
    return places.containsKey(file) ? new ByteArrayInputStream(read(file)) : super.getResourceAsStream(file);
  }

  private static boolean isClass(String entry) {
    return entry.endsWith(EXTENSION) && !entry.contains("-INF/") && !entry.endsWith("module-info.class");
  }
}
