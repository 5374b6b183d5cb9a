import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What tools/bench/run has prepared, and the commands that start it. The working folder is a temporary one. */
final class Setup {
  static final boolean IS_SMOKE = Boolean.getBoolean("smoke");
  static final Path PROJECT = path("project");
  static final Path BUILD = path("build");
  static final Path PAGE = path("page");
  static final Path WORK = path("work");
  static final Path JDK = path("java.home");
  static final Path CLASSLINT = BUILD.resolve("classlint");
  /** How many classes, findings or mutants are many. */
  static final int MANY = IS_SMOKE ? 100 : 100_000;

  private Setup() {}

  static Path path(String property) {
    return Path.of(System.getProperty(property));
  }

  /** Lists among the arguments stand for their elements. */
  static List<String> words(Object... arguments) {
    List<String> words = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument instanceof List<?> list) words.addAll(words(list.toArray()));
      else words.add(argument.toString());
    }
    return words;
  }

  static List<String> check(Object... arguments) {
    return words(CLASSLINT, "--jdk", JDK, List.of(arguments));
  }

  static List<String> subcommand(String name, Object... arguments) {
    return words(CLASSLINT, name, "--jdk", JDK, List.of(arguments));
  }

  /** Zero threads are one for each core. */
  static List<String> api(Path requests, int threads, Object... options) {
    return words(helper("api"), requests, threads, "--jdk", JDK, List.of(options));
  }

  static List<String> client(Path requests, Object... options) {
    return java("-XX:+UseParallelGC", "OneByOne", "client", requests, CLASSLINT, List.of(options));
  }

  static List<String> java(Object... arguments) {
    return words(JDK.resolve("bin/java"), "-XX:-UsePerfData", "-Xss16m", "-cp", System.getProperty("java.class.path"),
        List.of(arguments));
  }

  static Path helper(String name) {
    return BUILD.resolve("bench_" + name);
  }
}
