package classlint.gradle;

import classlint.launch.CompilerSettings;
import classlint.launch.ProjectCheck;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaBasePlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;

/** Gives each source set a task: classlint, classlintTest and so on. {@code check} runs the first. */
public final class ClasslintPlugin implements Plugin<Project> {
  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaBasePlugin.class);
    project.getExtensions().getByType(SourceSetContainer.class).all(sourceSet -> {
      String name = SourceSet.isMain(sourceSet) ? "classlint" : sourceSet.getTaskName("classlint", null);
      TaskProvider<ClasslintTask> task =
          project.getTasks().register(name, ClasslintTask.class, created -> configure(created, sourceSet));
      if (SourceSet.isMain(sourceSet)) project.getTasks().named("check").configure(check -> check.dependsOn(task));
    });
  }

  private static void configure(ClasslintTask task, SourceSet sourceSet) {
    task.setGroup("verification");
    task.setDescription("Checks that the JVM can load, link and resolve the " + sourceSet.getName() + " classes.");
    takeFiles(task, sourceSet);
    takeCompilerSettings(task, sourceSet);

    Project project = task.getProject();
    ProviderFactory providers = project.getProviders();
    task.getExecutable().convention(providers.gradleProperty("classlint.executable"));
    task.getProgram().from(providers.of(ProgramLocation.class, location -> {
      location.getParameters().getExecutable().set(task.getExecutable());
      location.getParameters().getRootFolder().set(project.getRootDir());
    }));
    task.getRootFolder().set(project.getRootDir());
    task.getProjectFolder().set(project.getProjectDir());
    task.getReportFolder().convention(
        project.getLayout().getBuildDirectory().dir("reports/classlint/" + sourceSet.getName()));
    task.getBaseline().convention(project.getLayout().getProjectDirectory().file(
        SourceSet.isMain(sourceSet) ? ProjectCheck.BASELINE_NAME : "classlint-" + sourceSet.getName() + ".baseline"));
    task.getWriteBaseline().convention(false);
  }

  private static void takeFiles(ClasslintTask task, SourceSet sourceSet) {
    Project project = task.getProject();
    task.getClasses().from(sourceSet.getOutput());
    task.getSources().from(sourceSet.getAllSource());
    task.getSourceFolders().from(project.provider(() -> sourceSet.getAllSource().getSrcDirs()));

    // A library's users or its container supply what is compileOnly. Nobody does for an application.
    task.getAssumeCompileOnly().convention(
        project.provider(() -> !project.getPluginManager().hasPlugin("application")));
    Provider<FileCollection> classpath = project.provider(() -> task.getAssumeCompileOnly().get()
        ? sourceSet.getRuntimeClasspath().plus(CompileOnly.of(project, sourceSet))
        : sourceSet.getRuntimeClasspath());
    task.getClasspath().from(project.files(classpath).minus(sourceSet.getOutput()));
  }

  /** No provider here is derived from the compiler's task, since that would be read only once the task has run. */
  private static void takeCompilerSettings(ClasslintTask task, SourceSet sourceSet) {
    Project project = task.getProject();
    TaskProvider<JavaCompile> compiler =
        project.getTasks().named(sourceSet.getCompileJavaTaskName(), JavaCompile.class);
    task.getToolchain().convention(project.provider(() -> compiler.get().getJavaCompiler().get()));
    task.getInferredOptions().set(project.provider(() -> optionsOf(compiler.get())));
  }

  private static List<String> optionsOf(JavaCompile compiler) {
    Integer release = compiler.getOptions().getRelease().getOrNull();
    List<String> arguments = new ArrayList<>();
    // A Groovy script may have put in a GString.
    for (Object argument : compiler.getOptions().getCompilerArgs()) arguments.add(argument.toString());
    return CompilerSettings.toOptions(
        release == null ? compiler.getTargetCompatibility() : release.toString(), arguments);
  }
}
