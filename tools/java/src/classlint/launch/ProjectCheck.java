package classlint.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One run of classlint for a build tool. Paths are absolute; those that do not exist are left out. */
public final class ProjectCheck {
  public static final String BASELINE_NAME = "classlint.baseline";
  private static final String OUTPUT_NAME = "output.txt";
  private static final String[] FORMATS = {
      "full", "concise", "json", "verdicts", "html", "sarif", "junit", "github", "gitlab"};

  public final List<Path> inputs = new ArrayList<>();
  public final List<Path> classPath = new ArrayList<>();
  public final List<Path> sourceFolders = new ArrayList<>();
  /** From {@link CompilerSettings}. They give way to the configuration file's keys. */
  public final List<String> inferredOptions = new ArrayList<>();
  public final List<String> reportFormats = new ArrayList<>();
  public final List<String> arguments = new ArrayList<>();
  /** It gives way to the configuration file's. */
  public Path jdk;
  /** If it exists, it replaces the configuration file's. */
  public Path baseline;
  public boolean writesBaseline;

  private final Path workingFolder;
  private final ConfigurationFile configuration;

  /** Reports give paths below the working folder relative to it. */
  public ProjectCheck(Path workingFolder, ConfigurationFile configuration) {
    this.workingFolder = workingFolder;
    this.configuration = configuration;
  }

  /** To classlint, inputs without a class are a mistake. To a build they are an ordinary project. */
  public boolean hasClasses() throws IOException {
    for (Path input : existing(inputs)) {
      try (Stream<Path> files = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
        if (files.map(input::relativize).anyMatch(ProjectCheck::isCheckedClass)) return true;
      }
    }
    return false;
  }

  /** Comes before all that can fail or find nothing to do, so that no earlier report passes for this run's. */
  public static void removeReports(Path reportFolder) throws IOException {
    Files.deleteIfExists(reportFolder.resolve(OUTPUT_NAME));
    for (String format : FORMATS) Files.deleteIfExists(reportFolder.resolve(reportName(format)));
  }

  /** What classlint prints is the report folder's {@code output.txt}. */
  public Outcome run(Path executable, Path reportFolder, Path argumentFile) throws IOException, InterruptedException {
    Files.createDirectories(argumentFile.getParent());
    Path output = Files.createDirectories(reportFolder).resolve(OUTPUT_NAME);
    Process process = command(executable, reportFolder).prepare(argumentFile).directory(workingFolder.toFile())
        .redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      process.getOutputStream().close();
      int status = process.waitFor();
      return new Outcome(status, new String(Files.readAllBytes(output), UTF_8));
    } finally {
      process.destroyForcibly();
    }
  }

  private Command command(Path executable, Path reportFolder) {
    Command command = new Command(executable).add("--output-format", "full", "--output", "-", "--color", "never");
    if (configuration.file().isPresent()) {
      command.add("--config", workingFolder.relativize(configuration.file().get()).toString());
    } else {
      command.add("--no-config");
    }
    if (!configuration.has("jdk")) command.add("--jdk", shown(jdk).toString());
    for (String option : inferredOptions) {
      if (!configuration.has(option.substring("--".length()).split("=")[0])) command.add(option.split("=", 2));
    }
    // With no -cp at all, the configuration file's class path would count.
    boolean needsFiller = existing(classPath).isEmpty() && configuration.has("class-path");
    command.addPath("--class-path", shown(needsFiller ? inputs : classPath));
    command.addPath("--source-path", shown(sourceFolders));
    if (writesBaseline || Files.exists(baseline)) {
      command.add(writesBaseline ? "--write-baseline" : "--baseline", shown(baseline).toString());
    }
    for (String format : reportFormats) {
      command.add("--report", format + "=" + shown(reportFolder.resolve(reportName(format))));
    }
    // With no --report at all, each project would write the configuration file's reports over the others'.
    if (reportFormats.isEmpty() && configuration.file().isPresent()) command.add("--report", "verdicts=/dev/null");
    return command.add(arguments).add("--").add(shown(inputs).stream().map(Path::toString).collect(toList()));
  }

  private static String reportName(String format) {
    switch (format) {
      case "junit": return "junit.xml";
      case "gitlab": return "gitlab.json";
      default: return "report." + format;
    }
  }

  private static boolean isCheckedClass(Path file) {
    return file.toString().endsWith(".class") && !file.endsWith("module-info.class") && !file.startsWith("META-INF");
  }

  private static List<Path> existing(List<Path> paths) {
    return paths.stream().filter(Files::exists).distinct().collect(toList());
  }

  private List<Path> shown(List<Path> paths) {
    return existing(paths).stream().map(this::shown).collect(toList());
  }

  private Path shown(Path path) {
    if (path.equals(workingFolder)) return path.getFileSystem().getPath(".");
    return path.startsWith(workingFolder) ? workingFolder.relativize(path) : path;
  }
}
