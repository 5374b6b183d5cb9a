import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;

/**
 * The JVM's side of {@code classlint-fuzz diff}. It runs none of the code that it judges.
 *
 * <p>The argument is a folder of files named {@code 0.class}, {@code 1.class} and so on. A request is a line
 * {@code FIRST END}, and gets a line {@code judge TAB verdict TAB message} for each file in that range. The
 * first word sets these lines apart from what the JVM itself prints.
 */
public final class Judge {
  private static final int LONGEST_MESSAGE = 600;

  private Judge() {}

  public static void main(String[] args) throws IOException {
    answer("READY", System.getProperty("java.class.version"));
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String request = requests.readLine(); request != null; request = requests.readLine()) {
      String[] range = request.split(" ");
      for (int i = Integer.parseInt(range[0]); i < Integer.parseInt(range[1]); i++) {
        judge(Files.readAllBytes(Paths.get(args[0], i + ".class")));
      }
    }
  }

  private static void judge(byte[] classFile) throws IOException {
    try {
      Linking.link(new FreshLoader().define(classFile));
    } catch (Throwable error) {
      answer(error.getClass().getSimpleName(), summary(String.valueOf(error.getMessage())));
      return;
    }
    answer("OK", "");
  }

  /** Leaves out the frames and the hex dump that follow the type checker's reason. */
  private static String summary(String message) {
    int end = Math.min(message.length(), LONGEST_MESSAGE);
    for (String heading : new String[] {"Current Frame:", "Stackmap Frame:", "Bytecode:"}) {
      int at = message.indexOf(heading);
      if (at >= 0) end = Math.min(end, at);
    }
    return message.substring(0, end).replaceAll("[\\p{Cntrl} ]+", " ").trim();
  }

  private static void answer(String verdict, String message) throws IOException {
    System.out.write(("\njudge\t" + verdict + "\t" + message + "\n").getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }

  /** Defines the class path anew, so that the judged class shares packages with it and hides its namesake. */
  private static final class FreshLoader extends ClassLoader {
    private static final Map<String, byte[]> READ_BEFORE = new HashMap<>();

    FreshLoader() {
      super(getSystemClassLoader().getParent());
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] classFile = READ_BEFORE.computeIfAbsent(name, FreshLoader::readFromClassPath);
      if (classFile == null) throw new ClassNotFoundException(name);
      return defineClass(name, classFile, 0, classFile.length);
    }

    private static byte[] readFromClassPath(String name) {
      try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
        if (in == null) return null;
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] chunk = new byte[1 << 13];
        for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) all.write(chunk, 0, size);
        return all.toByteArray();
      } catch (IOException | IllegalArgumentException unreadable) {
        return null;
      }
    }
  }
}
