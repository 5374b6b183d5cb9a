package classlint.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.gradle.api.Project;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;

/**
 * The compile class path without the modules that the run-time class path has in any version. The version that was
 * compiled against would otherwise supply the very classes that the version that runs has lost.
 */
final class CompileOnly {
  private CompileOnly() {}

  static FileCollection of(Project project, SourceSet sourceSet) {
    Provider<List<File>> superseded = artifacts(project, sourceSet.getCompileClasspathConfigurationName())
        .zip(artifacts(project, sourceSet.getRuntimeClasspathConfigurationName()), new Superseded());
    return sourceSet.getCompileClasspath().minus(project.files(superseded));
  }

  private static Provider<Set<ResolvedArtifactResult>> artifacts(Project project, String configuration) {
    return project.getConfigurations().getByName(configuration).getIncoming().getArtifacts().getResolvedArtifacts();
  }

  /** A class and no lambda, so that every Gradle's configuration cache can store it. */
  private static final class Superseded
      implements BiFunction<Set<ResolvedArtifactResult>, Set<ResolvedArtifactResult>, List<File>> {
    @Override
    public List<File> apply(Set<ResolvedArtifactResult> compiled, Set<ResolvedArtifactResult> running) {
      Set<Object> modules = new HashSet<>();
      for (ResolvedArtifactResult artifact : running) modules.add(moduleOf(artifact));
      List<File> files = new ArrayList<>();
      for (ResolvedArtifactResult artifact : compiled) {
        if (modules.contains(moduleOf(artifact))) files.add(artifact.getFile());
      }
      return files;
    }

    private static Object moduleOf(ResolvedArtifactResult artifact) {
      ComponentIdentifier component = artifact.getId().getComponentIdentifier();
      return component instanceof ModuleComponentIdentifier
          ? ((ModuleComponentIdentifier) component).getModuleIdentifier()
          : component;
    }
  }
}
