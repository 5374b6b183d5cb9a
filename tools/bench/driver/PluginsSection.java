import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the plugins add to a build, beside the bare command. The project is one class with Spark's jars. */
final class PluginsSection {
  private static final Path PROJECT = Setup.WORK.resolve("project");
  private static final Path REPOSITORY = Setup.BUILD.resolve("maven");
  private static final Path ASM = Inputs.DEBIAN.resolve("asm.jar");
  private static final String SUMMARY = "Checked 1 class";

  private final Inputs jars = Inputs.spark();
  private final String version = Job.once(Setup.words(Setup.CLASSLINT, "--version")).trim().replaceAll(".* ", "");
  /** With a home of its own, it starts and stops only its own daemon. */
  private final List<String> gradle = Setup.words(Setup.path("gradle").resolve("bin/gradle"), "--offline",
      "--gradle-user-home", Setup.WORK.resolve("gradle"), "--project-dir", PROJECT);

  private PluginsSection() throws IOException {}

  static String run() throws IOException {
    PluginsSection section = new PluginsSection();
    section.writeProject();
    try {
      return section.measure().toString();
    } finally {
      Job.once(Setup.words(section.gradle, "--stop"));
    }
  }

  private Table measure() throws IOException {
    String executable = "classlint.executable=" + Setup.CLASSLINT;
    List<String> build = Setup.words(gradle, "--configuration-cache", "-P" + executable);
    Job.Proof checks = output -> Proofs.has("BUILD SUCCESSFUL").holds(output) && Proofs.has("1 executed").holds(output)
        && Proofs.has(SUMMARY).holds(PROJECT.resolve("build/reports/classlint/main/output.txt"));
    List<String> maven = Setup.words("/usr/share/maven/bin/mvn", "--batch-mode", "--offline", "-D" + executable,
        "-Daether.offline.protocols=file", "--settings", Setup.PROJECT.resolve("tools/java/debian-settings.xml"),
        "-Dmaven.repo.local=" + Setup.WORK.resolve("maven"), "--file", PROJECT, "verify");
    Job.once(Setup.words(build, "classes"));
    Job first = new Job("Gradle's first check, a single run", Setup.words(build, "classlint"), checks);
    first.run();
    Job.once(maven);
    Job bare = new Job("The bare command",
        Setup.check(PROJECT.resolve("target/classes"), jars.asClassPath(), "-cp", ASM),
        output -> Proofs.checked(1).holds(output) && !Proofs.has("missing-class").holds(output));
    List<Job> jobs = List.of(bare,
        new Job("Gradle without", Setup.words(build, "classes"), Proofs.has("BUILD SUCCESSFUL")),
        new Job("Gradle, with a running daemon", Setup.words(build, "classlint", "--rerun"), checks),
        new Job("Maven without", Setup.words(maven, "-Dclasslint.skip"), Proofs.has("BUILD SUCCESS")),
        new Job("Maven", maven,
            output -> Proofs.has("BUILD SUCCESS").holds(output) && Proofs.has(SUMMARY).holds(output)));
    Job.race("Plugins", jobs);
    Table table = new Table("One class with " + jars.files().size() + " jars", "Check skipped", "With it", "Added");
    table.row(bare.label, "", "", Table.time(bare.wall()));
    addRow(table, jobs.get(1), first);
    addRow(table, jobs.get(1), jobs.get(2));
    addRow(table, jobs.get(3), jobs.get(4));
    return table;
  }

  private static void addRow(Table table, Job without, Job with) {
    table.row(with.label, Table.time(without.wall()), Table.time(with.wall()),
        Table.time(Math.max(0, with.wall() - without.wall())));
  }

  private void writeProject() throws IOException {
    Files.writeString(Files.createDirectories(PROJECT.resolve("src/main/java")).resolve("App.java"),
        "class App { int run() { return org.objectweb.asm.Type.getType(\"I\").getSize(); } }");
    List<String> files = Setup.words(ASM, jars.files());
    Files.writeString(PROJECT.resolve("settings.gradle"),
        "pluginManagement { repositories { maven { url = uri('%s') } } }".formatted(REPOSITORY.toUri()));
    Files.writeString(PROJECT.resolve("build.gradle"), """
        plugins { id 'java'; id 'classlint' version '%s' }
        dependencies { implementation files(['%s']) }
        compileJava.options.compilerArgs << '-proc:none'
        """.formatted(version, String.join("', '", files)));
    StringBuilder dependencies = new StringBuilder();
    for (int i = 0; i < files.size(); i++) {
      dependencies.append("""
          <dependency><groupId>lib</groupId><artifactId>lib%d</artifactId><version>1</version><scope>system</scope>
          <systemPath>%s</systemPath></dependency>
          """.formatted(i, files.get(i)));
    }
    Files.writeString(PROJECT.resolve("pom.xml"), """
        <project><modelVersion>4.0.0</modelVersion>
        <groupId>app</groupId><artifactId>app</artifactId><version>1</version>
        <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target>
        </properties><dependencies>%s</dependencies>
        <pluginRepositories><pluginRepository><id>classlint</id><url>%s</url></pluginRepository></pluginRepositories>
        <build><plugins><plugin><groupId>classlint</groupId><artifactId>classlint-maven-plugin</artifactId>
        <version>%s</version><executions><execution><goals><goal>check</goal></goals></execution></executions>
        </plugin></plugins></build></project>
        """.formatted(dependencies, REPOSITORY.toUri(), version));
  }
}
