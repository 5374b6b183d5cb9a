package classlint.gradle;

import static java.util.stream.Collectors.toList;

import classlint.launch.ConfigurationFile;
import classlint.launch.Outcome;
import classlint.launch.ProjectCheck;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.Task;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileTree;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.VerificationException;
import org.gradle.api.tasks.options.Option;
import org.gradle.api.tasks.util.PatternSet;
import org.gradle.jvm.toolchain.JavaCompiler;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;

/** Runs classlint on a source set. */
@CacheableTask
public abstract class ClasslintTask extends DefaultTask {
  @SuppressWarnings("this-escape")
  public ClasslintTask() {
    getOutputs().upToDateWhen(new OnlyChecks());
    getOutputs().cacheIf("the baseline is not being written", new OnlyChecks());
  }

  /** The program: a path from the build's root folder, or a name on PATH. */
  @Internal
  public abstract Property<String> getExecutable();

  /** Whether compileOnly dependencies will be there at run time. */
  @Internal
  public abstract Property<Boolean> getAssumeCompileOnly();

  /** Formats to write into the report folder, such as sarif. */
  @Input
  public abstract ListProperty<String> getReports();

  /** Further options for classlint. */
  @Input
  public abstract ListProperty<String> getArguments();

  @Internal
  public abstract RegularFileProperty getBaseline();

  @Input
  @Option(option = "write-baseline", description = "Accepts the present findings, and writes them to the baseline.")
  public abstract Property<Boolean> getWriteBaseline();

  @OutputDirectory
  public abstract DirectoryProperty getReportFolder();

  /** The folders of classes and resources to check. */
  @Classpath
  public abstract ConfigurableFileCollection getClasses();

  @Classpath
  public abstract ConfigurableFileCollection getClasspath();

  @Internal
  public abstract ConfigurableFileCollection getSourceFolders();

  @Internal
  public abstract Property<JavaCompiler> getToolchain();

  @InputFiles
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getSources();

  @Input
  protected abstract ListProperty<String> getInferredOptions();

  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected abstract ConfigurableFileCollection getProgram();

  @Internal
  protected abstract DirectoryProperty getRootFolder();

  @Internal
  protected abstract DirectoryProperty getProjectFolder();

  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  protected FileTree getClassFiles() {
    return getClasses().getAsFileTree().matching(new PatternSet().include("**/*.class"));
  }

  @Input
  protected String getJdkVersion() {
    JavaInstallationMetadata jdk = getToolchain().get().getMetadata();
    return jdk.getVendor() + " " + jdk.getJavaRuntimeVersion();
  }

  @InputFiles
  @PathSensitive(PathSensitivity.NAME_ONLY)
  protected List<Path> getConfigurationFiles() {
    ConfigurationFile configuration = configuration();
    List<Path> files = new ArrayList<>(configuration.paths("baseline"));
    configuration.file().ifPresent(files::add);
    for (Path jdk : configuration.paths("jdk")) files.add(jdk.resolve("release"));
    files.add(baseline());
    return files;
  }

  /** The modules and the loaders' paths that the configuration names. */
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  protected List<Path> getConfiguredClasses() {
    ConfigurationFile configuration = configuration();
    List<Path> files = new ArrayList<>(configuration.paths("module-path"));
    files.addAll(configuration.paths("path"));
    return files;
  }

  /** Reports have these names, and suppressions match them, but a class path's fingerprint leaves them out. */
  @Input
  protected List<String> getShownPaths() {
    List<Path> paths = pathsOf(getClasses());
    paths.addAll(pathsOf(getClasspath()));
    paths.addAll(pathsOf(getSourceFolders()));
    paths.add(baseline());
    Path root = root();
    return paths.stream().map(path -> path.startsWith(root) ? root.relativize(path) : path.getFileName())
        .map(Path::toString).collect(toList());
  }

  @TaskAction
  public void check() throws IOException, InterruptedException {
    Path reports = getReportFolder().get().getAsFile().toPath();
    ProjectCheck.removeReports(reports);
    ProjectCheck check = new ProjectCheck(root(), configuration());
    check.inputs.addAll(pathsOf(getClasses()));
    if (!check.hasClasses()) return;
    check.sourceFolders.addAll(pathsOf(getSourceFolders()));
    check.inferredOptions.addAll(getInferredOptions().get());
    check.reportFormats.addAll(getReports().get());
    check.arguments.addAll(getArguments().get());
    check.baseline = baseline();
    check.writesBaseline = getWriteBaseline().get();
    Path scratch = getTemporaryDir().toPath();
    try (Links links = new Links(root(), scratch)) {
      for (Path dependency : pathsOf(getClasspath())) check.classPath.add(links.inside(dependency));
      check.jdk = links.inside(getToolchain().get().getMetadata().getInstallationPath().getAsFile().toPath(), "jdk");
      Path program = ProgramLocation.executable(getExecutable(), getRootFolder()).require();
      report(check.run(program, reports, scratch.resolve("arguments")));
    }
  }

  private void report(Outcome outcome) {
    if (outcome.passed()) {
      boolean isShown = outcome.isWorthReading() || getWriteBaseline().get();
      getLogger().log(isShown ? LogLevel.WARN : LogLevel.INFO, "{}", outcome.output());
      return;
    }
    String message = outcome.failure() + "\n" + outcome.output();
    throw outcome.foundFaults() ? new VerificationException(message) : new GradleException(message);
  }

  private ConfigurationFile configuration() {
    return ConfigurationFile.chosen(getArguments().get(), root(), getProjectFolder().get().getAsFile().toPath());
  }

  private Path root() {
    return getRootFolder().get().getAsFile().toPath();
  }

  private Path baseline() {
    return getBaseline().get().getAsFile().toPath();
  }

  private static List<Path> pathsOf(FileCollection files) {
    List<Path> paths = new ArrayList<>();
    for (File file : files) {
      if (file.exists()) paths.add(file.toPath());
    }
    return paths;
  }

  private static final class OnlyChecks implements Spec<Task> {
    @Override
    public boolean isSatisfiedBy(Task task) {
      return !((ClasslintTask) task).getWriteBaseline().get();
    }
  }
}
