import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Before;
import org.junit.Test;

/** Runs Debian's Maven offline, with Debian's packages for Maven Central. */
public final class MavenTest {
  private static final String MAVEN = "/usr/share/maven/bin/mvn";
  private static final String JAVA_8 =
      "<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>";

  private Folder project;

  @Before
  public void makeProject() throws IOException {
    project = new Folder();
  }

  @Test
  public void sampleFailsThenPasses() throws Exception {
    project.addSample("packet", "");
    String plugin = plugin().replace("</plugin>", Text.example("builds.md", "<configuration>") + "</plugin>");
    pom("", "sample", JAVA_8, repositories(), build(plugin));
    Text.assertHas(maven(1, "classlint:classlint-maven-plugin:check"), "Nothing is compiled");
    String faulty = maven(1, Text.example("builds.md", "mvn verify").replaceAll("(?s).*mvn (\\w+).*", "$1"));
    Text.assertHas(faulty, "error[missing-method]", "src/main/java/demo/Packet.java:10", "classlint found faults");
    Text.assertHas(project.read("target/classlint/report.sarif"), "\"src/main/java/demo/Packet.java\"");

    Text.assertLacks(maven(0, "verify", "-Dclasslint.skip"), "missing-method");
    Text.assertHas(maven(1, "verify", "-Dclasslint.executable=absent"), "`absent`", "Install classlint's");
    assertFalse(Files.exists(project.resolve("target/classlint/report.sarif")));
    maven(0, "verify", "-Dclasslint.writeBaseline");
    maven(0, "verify");
    Files.delete(project.resolve("classlint.baseline"));

    Files.delete(project.resolve("target/classes/demo/Packet.class"));
    project.replace("pom.xml", JAVA_8, "<properties><maven.compiler.release>8</maven.compiler.release></properties>");
    Text.assertHas(maven(0, "verify"), "Checked 1 class for Java 8: no");
  }

  @Test
  public void modulesAreCheckedInParallelWithTheirOwnSettings() throws Exception {
    Folder repository = new Folder();
    Classes.publish(repository, "api", 1, Classes.sound("api/Api"));
    pom("", "parent", "<packaging>pom</packaging>", JAVA_8, repositories(), build(plugin()),
        "<repositories><repository><id>lib</id><url>" + repository.path.toUri() + "</url>",
        "<releases><checksumPolicy>ignore</checksumPolicy></releases></repository></repositories>",
        "<modules><module>library</module><module>program</module><module>dependent</module></modules>");
    project.write("classlint.toml", "[severity]", "service-provider = 'error'", "[report]", "json = 'shared.json'");
    String provided = dependency("lib", "api", "provided");
    String user = "public class User { public static void run() { api.Api.run(); } }";
    module("library", user, provided);
    project.write("library/src/main/java/Base.java", "public class Base { public static void run() {} }");
    module("program", user, provided,
        "<properties><classlint.assumeProvided>false</classlint.assumeProvided></properties>");
    module("dependent", "class User { void use() { Base.run(); } }", dependency("sample", "library", "compile"),
        build("<plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>11</release>"
            + "<jdkToolchain><vendor>other</vendor></jdkToolchain></configuration></plugin>"));
    project.write("dependent/src/main/resources/META-INF/services/java.lang.Runnable", "gone.Provider");
    Files.createSymbolicLink(repository.resolve("other-jdk"), Paths.get(System.getProperty("java.home")));
    project.write("toolchains.xml",
        "<toolchains><toolchain><type>jdk</type><provides><vendor>other</vendor></provides>",
        "<configuration><jdkHome>" + repository.resolve("other-jdk")
            + "</jdkHome></configuration></toolchain></toolchains>");

    String output = maven(1, "verify", "--threads", "3", "--fail-at-end", "--toolchains", "toolchains.xml");
    Text.assertLacks(output, "thread-safe", "@threadSafe");
    Text.assertHas(output, "No classes to check.", "for Java 8: no", "error[missing-class]", "error[service-provider]");
    assertFalse(Files.exists(project.resolve("target/classlint")));
    assertFalse(Files.exists(project.resolve("shared.json")));
    Text.assertHas(project.read("library/target/classlint/output.txt"), "for Java 8: no");
    Text.assertHas(project.read("program/target/classlint/output.txt"), "error[missing-class]",
        "program/src/main/java/User.java:1");
    Text.assertHas(
        project.read("dependent/target/classlint/output.txt"), "error[service-provider]", "for Java 11: 1 error");
    Text.assertHas(project.read("dependent/target/classlint/arguments"), "other-jdk");
  }

  private static String plugin() throws IOException {
    return Text.example("builds.md", "classlint-maven-plugin");
  }

  private static String repositories() throws IOException {
    return Text.example("builds.md", "<pluginRepositories>");
  }

  private static String build(String plugins) {
    return "<build><plugins>" + plugins + "</plugins></build>";
  }

  private static String dependency(String group, String artifact, String scope) {
    return "<dependencies><dependency><groupId>" + group + "</groupId><artifactId>" + artifact
        + "</artifactId><version>1</version><scope>" + scope + "</scope></dependency></dependencies>";
  }

  private void pom(String folder, String artifact, String... elements) throws IOException {
    project.write(folder + "pom.xml", "<project><modelVersion>4.0.0</modelVersion><groupId>sample</groupId>",
        "<artifactId>" + artifact + "</artifactId><version>1</version>", String.join("\n", elements), "</project>");
  }

  private void module(String name, String source, String... elements) throws IOException {
    pom(name + "/", name,
        "<parent><groupId>sample</groupId><artifactId>parent</artifactId><version>1</version></parent>",
        String.join("\n", elements));
    project.write(name + "/src/main/java/User.java", source);
  }

  private String maven(int expectedStatus, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(Arrays.asList(MAVEN, "--batch-mode", "--no-transfer-progress",
        "--offline", "-Daether.offline.protocols=file",
        "--settings", Folder.PROJECT.resolve("tools/java/debian-settings.xml").toString(),
        "-Dmaven.repo.local=" + Paths.get("local").toAbsolutePath()));
    command.addAll(Arrays.asList(arguments));
    ProcessBuilder maven = new ProcessBuilder(command).directory(project.path.toFile()).redirectErrorStream(true)
        .redirectOutput(project.resolve("log").toFile());
    maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    int status = maven.start().waitFor();
    assertEquals(project.read("log"), expectedStatus, status);
    return project.read("log");
  }
}
