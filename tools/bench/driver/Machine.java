import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The machine, the versions and the method, in words. */
final class Machine {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  private Machine() {}

  static String describe() throws IOException {
    long memory = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    String compiler = find(Setup.BUILD.resolve("CMakeCache.txt"), "^CMAKE_CXX_COMPILER:\\w+=(.*)");
    return """
        Measured on %d cores (%s) with %.0f GiB, under %s.
        The programs are %s, built by `%s`, JDK %s and ASM %s.
        Each figure is that of a whole process with a warm page cache, in its median run by wall time. The commands of
        one comparison take turns, for at least %s, and each run must show that it did all its work.
        """.formatted(CORES, find(Path.of("/proc/cpuinfo"), "^model name\\s*: (.*)"), memory / 0x1p30,
        find(Path.of("/etc/os-release"), "^PRETTY_NAME=\"(.*)\""), firstLine(Setup.CLASSLINT, "--version"),
        firstLine(compiler, "--version"), System.getProperty("java.version"),
        Inputs.DEBIAN.resolve("asm.jar").toRealPath().getFileName().toString().replaceAll("asm-?|\\.jar", ""),
        Setup.IS_SMOKE ? "one round" : Job.FEWEST_ROUNDS + " rounds");
  }

  private static String find(Path file, String pattern) throws IOException {
    Matcher match = Pattern.compile(pattern, Pattern.MULTILINE).matcher(Files.readString(file));
    return match.find() ? match.group(1) : "unknown";
  }

  private static String firstLine(Object... command) throws IOException {
    return Job.once(Setup.words(command)).lines().findFirst().orElseThrow();
  }
}
