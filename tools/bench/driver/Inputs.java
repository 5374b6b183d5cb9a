import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Real classes to check. The smoke test has Debian's ASM stand in for each set of them. */
record Inputs(String name, List<String> files) {
  static final Path DEBIAN = Path.of("/usr/share/java");

  static Inputs spark() throws IOException {
    return installed("Spark " + System.getProperty("spark"), "pyspark", "pyspark/jars/[^/]*");
  }

  static Inputs kotlin() throws IOException {
    return installed("Kotlin " + System.getProperty("kotlin"), "kotlin", "lib/kotlin-(compiler|stdlib)");
  }

  static Inputs guava() throws IOException {
    return installed("Guava 33.4.8", "pyspark", "pyspark/jars/(guava-33.4.8-jre|failureaccess-[^/]*)");
  }

  /** Whatever this machine has, so that some inputs are ones that nobody has tuned to. */
  static Inputs debian() throws IOException {
    return Setup.IS_SMOKE ? standIn() : new Inputs("Debian's jars", jarsIn(DEBIAN, "[^/]*"));
  }

  /** One of middling size that needs only the JDK. */
  static Inputs oneClass() throws IOException {
    String file = Setup.IS_SMOKE ? "org/objectweb/asm/Handle.class" : "com/google/common/base/Ascii.class";
    Path copy = Files.write(Setup.WORK.resolve(Path.of(file).getFileName()), guava().index().read(file));
    return new Inputs("One class", List.of(copy.toString()));
  }

  Inputs without(Inputs others) {
    return new Inputs(name, files.stream().filter(file -> !others.files.contains(file)).toList());
  }

  ClassIndex index() throws IOException {
    return new ClassIndex(files);
  }

  List<String> asClassPath() {
    return List.of("-cp", String.join(":", files));
  }

  private static Inputs installed(String name, String program, String pattern) throws IOException {
    return Setup.IS_SMOKE ? standIn() : new Inputs(name, jarsIn(Setup.path("cache").resolve(program), pattern));
  }

  private static Inputs standIn() {
    return new Inputs("ASM", List.of(DEBIAN.resolve("asm.jar").toString()));
  }

  private static List<String> jarsIn(Path folder, String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      List<String> jars = all.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)).map(Path::toString)
          .filter(path -> path.matches(".*/" + pattern + "\\.jar")).sorted().toList();
      if (jars.isEmpty()) throw new IOException(folder + " has no jar that matches " + pattern);
      return jars;
    }
  }
}
