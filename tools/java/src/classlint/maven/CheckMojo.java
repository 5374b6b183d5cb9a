package classlint.maven;

import classlint.ClasslintException;
import classlint.launch.ConfigurationFile;
import classlint.launch.Executable;
import classlint.launch.Outcome;
import classlint.launch.ProjectCheck;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/** Checks that the JVM can load, link and resolve the project's classes. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME)
public final class CheckMojo extends AbstractMojo {
  /** Whether to leave out the check. */
  @Parameter(property = "classlint.skip", defaultValue = "false")
  private boolean skip;

  /** The program: a path from the folder that Maven runs in, or a name on PATH. */
  @Parameter(property = "classlint.executable")
  private String executable;

  /** Whether dependencies of scope provided will be there at run time. */
  @Parameter(property = "classlint.assumeProvided", defaultValue = "true")
  private boolean assumeProvided;

  /** Formats to write into the report folder, such as sarif. */
  @Parameter(property = "classlint.reports")
  private List<String> reports = new ArrayList<>();

  /** Where the reports go. */
  @Parameter(defaultValue = "${project.build.directory}/classlint")
  private File reportFolder;

  /** Further options for classlint. */
  @Parameter
  private List<String> arguments = new ArrayList<>();

  /** The findings to leave out. */
  @Parameter(defaultValue = "${project.basedir}/" + ProjectCheck.BASELINE_NAME)
  private File baseline;

  /** Whether to accept the present findings, and write them to the baseline. */
  @Parameter(property = "classlint.writeBaseline", defaultValue = "false")
  private boolean writeBaseline;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  @Component
  private ToolchainManager toolchains;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    try {
      ProjectCheck.removeReports(reportFolder.toPath());
      Path root = Paths.get(session.getExecutionRootDirectory()).toAbsolutePath().normalize();
      ProjectCheck check = describeProject(root);
      if (!check.hasClasses()) {
        if (isUncompiled(check)) {
          throw new MojoExecutionException("Nothing is compiled. Put `compile` before the goal, or run `mvn verify`.");
        }
        getLog().info("No classes to check.");
        return;
      }
      Path program = new Executable(executable, System.getenv(), root).require();
      report(check.run(program, reportFolder.toPath(), reportFolder.toPath().resolve("arguments")));
    } catch (ClasslintException failure) {
      throw new MojoExecutionException(failure.getMessage(), failure);
    } catch (IOException | UncheckedIOException failure) {
      throw new MojoExecutionException("Cannot run classlint: " + failure, failure);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted while classlint was running", interruption);
    }
  }

  /** A goal that is named on the command line runs without the phases before it. */
  private boolean isUncompiled(ProjectCheck check) {
    return execution.getSource() == MojoExecution.Source.CLI && !project.getPackaging().equals("pom")
        && check.inputs.stream().noneMatch(Files::exists) && check.sourceFolders.stream().anyMatch(Files::exists);
  }

  private ProjectCheck describeProject(Path root) {
    Path folder = project.getBasedir().toPath();
    ProjectCheck check = new ProjectCheck(root, ConfigurationFile.chosen(arguments, root, folder));
    check.inputs.add(folder.resolve(project.getBuild().getOutputDirectory()));
    addDependencies(check.classPath, false);
    if (assumeProvided) addDependencies(check.classPath, true);
    for (String sources : project.getCompileSourceRoots()) check.sourceFolders.add(folder.resolve(sources));
    // Their compilers' plugins do not always tell Maven of them.
    for (String language : new String[] {"kotlin", "scala", "groovy"}) {
      check.sourceFolders.add(folder.resolve("src/main/" + language));
    }
    CompilerPlugin compiler = new CompilerPlugin(project, session);
    check.jdk = jdk(compiler.toolchainRequirements());
    check.inferredOptions.addAll(compiler.toOptions());
    check.reportFormats.addAll(reports);
    check.arguments.addAll(arguments);
    check.baseline = baseline.toPath();
    check.writesBaseline = writeBaseline;
    return check;
  }

  private void addDependencies(List<Path> classPath, boolean provided) {
    for (Artifact artifact : project.getArtifacts()) {
      String scope = artifact.getScope();
      boolean isProvided = Artifact.SCOPE_PROVIDED.equals(scope) || Artifact.SCOPE_SYSTEM.equals(scope);
      if (isProvided == provided && artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null) {
        classPath.add(artifact.getFile().toPath());
      }
    }
  }

  /** The one that the compiler takes: its own toolchain, else the build's, else the JDK that runs Maven. */
  private Path jdk(Map<String, String> requirements) {
    Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
    if (!requirements.isEmpty()) {
      toolchain = toolchains.getToolchains(session, "jdk", requirements).stream().findFirst().orElse(toolchain);
    }
    if (toolchain == null) return Paths.get(System.getProperty("java.home"));
    String java = toolchain.findTool("java");
    if (java == null) throw new ClasslintException("The toolchain " + toolchain + " has no bin/java.");
    return Paths.get(java).toAbsolutePath().getParent().getParent();
  }

  private void report(Outcome outcome) throws MojoExecutionException, MojoFailureException {
    Consumer<String> log = outcome.isWorthReading() ? getLog()::warn : getLog()::info;
    if (!outcome.passed()) log = getLog()::error;
    // One message, so that the modules of a parallel build do not mix their lines.
    log.accept((outcome.isWorthReading() ? "classlint:\n" : "") + outcome.output());
    if (outcome.foundFaults()) throw new MojoFailureException(outcome.failure());
    if (!outcome.passed()) throw new MojoExecutionException(outcome.failure());
  }
}
