package classlint;

import classlint.launch.Command;
import classlint.launch.Executable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Checks class files from a test. The static methods use this JVM's class path and JDK, and are thread-safe. */
public final class Classlint {
  private static Checker shared;

  private Classlint() {}

  /** See {@link Checker#assertVerifies}. */
  public static void assertVerifies(byte[]... classes) {
    shared().assertVerifies(classes);
  }

  /** See {@link Checker#check}. */
  public static Result check(byte[]... classes) {
    return shared().check(classes);
  }

  public static Builder builder() {
    return new Builder();
  }

  private static synchronized Checker shared() {
    if (shared == null) shared = builder().build();
    return shared;
  }

  /** The settings of a {@link Checker}. */
  public static final class Builder {
    private String executable = System.getProperty("classlint.executable");
    private List<Path> classPath = runningClassPath();
    // On Java 8 this is the JDK's jre folder, which has all of the platform's classes.
    private Path jdk = Paths.get(System.getProperty("java.home"));
    private Duration timeout = Duration.ofSeconds(60);
    private final List<String> arguments = new ArrayList<>();
    private Integer release;
    private Phase phase = Phase.LINT;

    private Builder() {}

    /** Default: the system property classlint.executable, then CLASSLINT in the environment, then PATH. */
    public Builder executable(Path program) {
      executable = program.toAbsolutePath().toString();
      return this;
    }

    /** Replaces this JVM's class path with these jars and folders. */
    public Builder classPath(Path... elements) {
      classPath = Arrays.asList(elements.clone());
      return this;
    }

    /** Default: that of this JVM. */
    public Builder jdk(Path home) {
      jdk = Objects.requireNonNull(home);
      return this;
    }

    /** The Java release that will run the code. Default: that of the JDK. */
    public Builder release(int number) {
      release = number;
      return this;
    }

    /** The last phase to run. Default: all of them. */
    public Builder until(Phase last) {
      phase = Objects.requireNonNull(last);
      return this;
    }

    /** How long one verdict may take. Default: a minute. */
    public Builder timeout(Duration longest) {
      if (longest.toMillis() <= 0) throw new IllegalArgumentException("The timeout must be at least 1 ms.");
      timeout = longest;
      return this;
    }

    /** Adds options of {@code classlint stream}, such as {@code --enable-preview}. */
    public Builder arguments(String... more) {
      arguments.addAll(Arrays.asList(more));
      return this;
    }

    /** Throws {@link ClasslintException} if the program is absent. No process starts before the first check. */
    public Checker build() {
      Command command = new Command(new Executable(executable, System.getenv(), Paths.get("")).require())
          .add("stream", "--groups", "--output-format", "full", "--jdk", jdk.toString())
          .add("--until", phase.name().toLowerCase(Locale.ROOT))
          .addPath("--class-path", classPath);
      if (release != null) command.add("--release", release.toString());
      // A test's result must not depend on the folder that it runs in.
      if (arguments.stream().noneMatch(argument -> argument.startsWith("--config"))) command.add("--no-config");
      return new Checker(command.add(arguments), timeout);
    }

    /** The JVM passes over elements that do not exist. Test runners put a modular project on the module path. */
    private static List<Path> runningClassPath() {
      List<Path> elements = new ArrayList<>();
      for (String property : new String[] {"jdk.module.path", "java.class.path"}) {
        String path = System.getProperty(property, "");
        if (path.isEmpty()) continue;
        for (String element : path.split(File.pathSeparator, -1)) {
          Path file = Paths.get(element).toAbsolutePath();
          if (Files.exists(file)) elements.add(file);
        }
      }
      return elements;
    }
  }
}
