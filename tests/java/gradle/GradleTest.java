import static org.gradle.testkit.runner.TaskOutcome.FAILED;
import static org.gradle.testkit.runner.TaskOutcome.FROM_CACHE;
import static org.gradle.testkit.runner.TaskOutcome.NO_SOURCE;
import static org.gradle.testkit.runner.TaskOutcome.SUCCESS;
import static org.gradle.testkit.runner.TaskOutcome.UP_TO_DATE;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;
import org.gradle.testkit.runner.TaskOutcome;
import org.junit.Before;
import org.junit.Test;

/** The builds share one daemon and one build cache. Each uses the configuration cache, and may cause no warning. */
public final class GradleTest {
  private static final String JAVA_8 = "java { sourceCompatibility = 1.8; targetCompatibility = 1.8 }";
  private static final String REUSED = "Reusing configuration cache.";

  private Folder project;

  @Before
  public void makeProject() throws IOException {
    project = newProject();
  }

  @Test
  public void sampleFailsThenPassesThenComesFromTheCache() throws IOException {
    project.addSample("packet", "");
    build(project, JAVA_8, Text.example("builds.md", "tasks.classlint"));
    BuildResult faulty = gradle(project, Text.example("builds.md", "gradle check").split("\\s+")[1]).buildAndFail();
    assertOutcome(FAILED, faulty, ":classlint");
    Text.assertHas(faulty.getOutput(), "error[missing-method]", "src/main/java/demo/Packet.java:10");
    Text.assertHas(project.read("build/reports/classlint/main/report.sarif"), "\"src/main/java/demo/Packet.java\"");

    project.replace("build.gradle", JAVA_8, "compileJava.options.release = 8");
    assertOutcome(SUCCESS, gradle(project, "clean", "check").build(), ":classlint");
    Map<String, String> otherShell = new HashMap<>(System.getenv());
    otherShell.merge("PATH", ":" + project.path, String::concat);
    BuildResult again = gradle(project, "clean", "check").withEnvironment(otherShell).build();
    assertOutcome(FROM_CACHE, again, ":classlint");
    Text.assertHas(again.getOutput(), REUSED);
    Text.assertHas(project.read("build/reports/classlint/main/output.txt"), "1 class for Java 8");
  }

  @Test
  public void cachedReportHoldsInAnotherFolderWithAnotherRepository() throws IOException {
    for (TaskOutcome expected : new TaskOutcome[] {SUCCESS, FROM_CACHE}) {
      Folder copy = newProject();
      Folder repository = new Folder();
      Classes.publish(repository, "old", 1, Classes.calling("demo/Packet", "demo/Packet"));
      copy.addSample("packet", "");
      copy.write("classlint.toml", "extend-select = ['duplicate-class']");
      build(copy, repositoryOf(repository), "dependencies { runtimeOnly 'lib:old:1' }", "classlint.reports = ['json']");
      assertOutcome(expected, gradle(copy, "check").build(), ":classlint");
      for (String name : new String[] {"output.txt", "report.json"}) {
        String report = copy.read("build/reports/classlint/main/" + name);
        Text.assertHas(report, "duplicate-class");
        Text.assertLacks(report, System.getProperty("java.io.tmpdir"));
      }
      Text.assertHas(copy.read("build/reports/classlint/main/output.txt"), "old-1.jar");
    }
  }

  @Test
  public void baselineConfigurationAndProgramAreInputs() throws IOException {
    project.addSample("packet", "");
    build(project, JAVA_8, "classlint.executable = 'bin/wrapper'");
    project.script("bin/wrapper", "exec \"$CLASSLINT\" \"$@\"");
    gradle(project, "classlint", "--write-baseline").build();
    Text.assertHas(project.read("classlint.baseline"), "demo/Packet finish");
    Files.delete(project.resolve("classlint.baseline"));
    assertOutcome(SUCCESS, gradle(project, "classlint", "--write-baseline").build(), ":classlint");
    assertOutcome(SUCCESS, gradle(project, "check").build(), ":classlint");
    assertOutcome(UP_TO_DATE, gradle(project, "check").build(), ":classlint");

    project.script("bin/wrapper", "exec \"$CLASSLINT\" \"$@\" # Another version.");
    assertOutcome(SUCCESS, gradle(project, "check").build(), ":classlint");

    Files.move(project.resolve("classlint.baseline"), project.resolve("known"));
    assertOutcome(FAILED, gradle(project, "check").buildAndFail(), ":classlint");
    project.write("classlint.toml", "baseline = 'known'");
    assertOutcome(SUCCESS, gradle(project, "check").build(), ":classlint");
    project.write("known", "classlint baseline 1");
    Text.assertHas(gradle(project, "check").buildAndFail().getOutput(), REUSED, "missing-method");
    project.write("classlint.toml", "baseline = 'known'", "release = 11");
    gradle(project, "check").build();
    Text.assertHas(project.read("build/reports/classlint/main/output.txt"), "for Java 11");

    project.write("classlint.toml", "no-such-key = 1");
    Text.assertHas(gradle(project, "check").buildAndFail().getOutput(), "could not check everything", "no-such-key");
    project.write("other.toml", "release = 11");
    project.write("build.gradle", project.read("build.gradle"), "classlint.arguments = ['--config', 'other.toml']");
    gradle(project, "check").build();
    project.write("other.toml", "release = 8");
    Text.assertHas(gradle(project, "check").buildAndFail().getOutput(), "missing-method");
    Files.delete(project.resolve("bin/wrapper"));
    Text.assertHas(gradle(project, "check").buildAndFail().getOutput(), "bin/wrapper", "Install classlint's");
    assertFalse(Files.exists(project.resolve("build/reports/classlint/main/output.txt")));
  }

  @Test
  public void eachProjectIsCheckedAgainstWhatWillRun() throws IOException {
    Folder repository = new Folder();
    Classes.publish(repository, "api", 1, Classes.sound("api/Api"));
    Classes.publish(repository, "api", 2, Classes.sound("api/Renamed"));
    String user = "class User { void use() { api.Api.run(); } }";
    project.write("build.gradle", "");
    module("library", user, repositoryOf(repository), "dependencies { compileOnly 'lib:api:1' }");
    module("program", user, repositoryOf(repository), "dependencies { compileOnly 'lib:api:1' }",
        "apply plugin: 'application'");
    module("upgraded", user, repositoryOf(repository),
        "dependencies { implementation 'lib:api:1'; runtimeOnly 'lib:api:2' }");
    module("base", null);
    project.write("base/src/main/java/Base.java", "public class Base { public static void run() {} }");
    module("dependent", "class User { void use() { Base.run(); } }",
        "dependencies { implementation project(':base') }");
    module("services", "class User {}");
    project.write("services/src/main/resources/META-INF/services/java.lang.Runnable", "gone.Provider");
    module("kotlin", null, "sourceSets.main.output.classesDirs.from('made')",
        "sourceSets.main.allSource.srcDir('src/main/kotlin')");
    project.write("kotlin/made/p/Made.class", Classes.unverifiable("p/Made"));
    project.write("kotlin/src/main/kotlin/p/Made.kt", "package p\n\n\n\n\n\nobject Made { fun run() {} }");
    module("empty", null);
    module("descriptor", null);
    project.write("descriptor/src/main/java/module-info.java", "module descriptor {}");

    for (int run = 0; run < 2; run++) {
      BuildResult result = gradle(project, "check", "--continue", "--parallel").buildAndFail();
      if (run == 1) Text.assertHas(result.getOutput(), REUSED);
      for (String name : new String[] {"library", "base", "dependent", "services", "descriptor"}) {
        assertOutcome(run == 0 ? SUCCESS : UP_TO_DATE, result, ":" + name + ":classlint");
      }
      assertOutcome(NO_SOURCE, result, ":empty:classlint");
      for (String name : new String[] {"program", "upgraded"}) {
        assertOutcome(FAILED, result, ":" + name + ":classlint");
        Text.assertHas(reportOf(name), "error[missing-class]", name + "/src/main/java/User.java:1");
      }
      assertOutcome(FAILED, result, ":kotlin:classlint");
      Text.assertHas(reportOf("kotlin"), "VerifyError", "kotlin/src/main/kotlin/p/Made.kt:7");
      if (run == 0) Text.assertHas(result.getOutput(), "warning[service-provider]");
    }
    assertFalse(Files.exists(project.resolve("library/build/tmp/classlint/lib/api-1.jar")));
  }

  @Test
  public void generatorSamplePassesWithTheClientAsADependency() throws IOException {
    project.addSample("generator", "");
    project.write("build.gradle", "plugins { id('java') }", Text.example("testing.md", "testImplementation"),
        "dependencies { testImplementation files(['junit4', 'hamcrest', 'asm'].collect { \"/usr/share/java/${it}.jar\" }) }");
    gradle(project, "test").build();
    Text.assertHas(
        project.read("build/test-results/test/TEST-GeneratorTest.xml"), "tests=\"2\" skipped=\"0\" failures=\"0\"");
    String sample = project.read("src/test/java/GeneratorTest.java");
    for (String words : new String[] {"assertVerifies(", "builder()"}) {
      Text.assertHas(sample, Text.example("testing.md", words).split("\\s*\n\\s*"));
    }
  }

  private static Folder newProject() throws IOException {
    Folder folder = new Folder();
    folder.write("settings.gradle", Text.example("builds.md", "pluginManagement"), "rootProject.name = 'sample'");
    folder.write("gradle.properties", "org.gradle.jvmargs=-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    return folder;
  }

  private static void build(Folder folder, String... lines) throws IOException {
    folder.write("build.gradle", Text.example("builds.md", "id(\"classlint\")"), String.join("\n", lines));
  }

  private void module(String name, String source, String... lines) throws IOException {
    project.write("settings.gradle", project.read("settings.gradle"), "include '" + name + "'");
    project.write(name + "/build.gradle", Text.example("builds.md", "id(\"classlint\")"), String.join("\n", lines));
    if (source != null) project.write(name + "/src/main/java/User.java", source);
  }

  private String reportOf(String module) throws IOException {
    return project.read(module + "/build/reports/classlint/main/output.txt");
  }

  private static String repositoryOf(Folder repository) {
    return "repositories { maven { url = uri(\"" + repository.path.toUri() + "\") } }";
  }

  private static GradleRunner gradle(Folder folder, String... arguments) {
    List<String> all = new ArrayList<>(Arrays.asList(arguments));
    all.addAll(Arrays.asList("--offline", "--build-cache", "--configuration-cache", "--warning-mode=fail"));
    all.add("--no-watch-fs"); // It could miss an edit that is made just before the build.
    return GradleRunner.create().withGradleInstallation(new File(System.getProperty("gradle")))
        .withProjectDir(folder.path.toFile()).withArguments(all);
  }

  private static void assertOutcome(TaskOutcome expected, BuildResult result, String task) {
    assertEquals(
        task + "\n" + result.getOutput(), expected, result.task(task) == null ? null : result.task(task).getOutcome());
  }
}
