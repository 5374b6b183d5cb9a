package classlint.maven;

import classlint.launch.CompilerSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The settings that maven-compiler-plugin compiles a project's main classes with. */
final class CompilerPlugin {
  private final List<Xpp3Dom> configurations = new ArrayList<>();
  private final Properties properties = new Properties();

  CompilerPlugin(MavenProject project, MavenSession session) {
    properties.putAll(project.getProperties());
    properties.putAll(session.getSystemProperties());
    properties.putAll(session.getUserProperties());
    Plugin plugin = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
    if (plugin == null) return;
    for (PluginExecution execution : plugin.getExecutions()) {
      if (execution.getId().equals("default-compile")) add(execution.getConfiguration());
    }
    add(plugin.getConfiguration());
  }

  List<String> toOptions() {
    List<String> arguments = new ArrayList<>();
    for (Xpp3Dom argument : children("compilerArgs")) {
      if (argument.getValue() != null) arguments.add(argument.getValue());
    }
    if (Boolean.parseBoolean(value("enablePreview"))) arguments.add("--enable-preview");
    return CompilerSettings.toOptions(value("release") != null ? value("release") : value("target"), arguments);
  }

  /** What the compiler asks of a toolchain of its own. */
  Map<String, String> toolchainRequirements() {
    Map<String, String> requirements = new HashMap<>();
    for (Xpp3Dom requirement : children("jdkToolchain"))
      requirements.put(requirement.getName(), requirement.getValue());
    return requirements;
  }

  private void add(Object configuration) {
    if (configuration != null) configurations.add((Xpp3Dom) configuration);
  }

  private Xpp3Dom element(String name) {
    for (Xpp3Dom configuration : configurations) {
      if (configuration.getChild(name) != null) return configuration.getChild(name);
    }
    return null;
  }

  private Xpp3Dom[] children(String name) {
    return element(name) == null ? new Xpp3Dom[0] : element(name).getChildren();
  }

  /** An element wins over its property, unless it is empty or refers to a property that is not set. */
  private String value(String name) {
    String value = element(name) == null ? null : element(name).getValue();
    if (!isSet(value)) value = properties.getProperty("maven.compiler." + name);
    return isSet(value) ? value : null;
  }

  private static boolean isSet(String value) {
    return value != null && !value.trim().isEmpty() && !value.contains("${");
  }
}
