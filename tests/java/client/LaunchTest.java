import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import classlint.ClasslintException;
import classlint.launch.CompilerSettings;
import classlint.launch.ConfigurationFile;
import classlint.launch.Executable;
import classlint.launch.ProjectCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.Test;

/** The code that the client and both plugins share. */
public final class LaunchTest {
  @Test
  public void settingComesBeforeVariableBeforePath() throws IOException {
    Folder folder = new Folder();
    Map<String, String> environment = new HashMap<>();
    Executable absent = new Executable(null, environment, folder.path);
    Text.assertHas(
        assertThrows(ClasslintException.class, absent::require).getMessage(), "not on PATH", "cmake --install");

    folder.write("plain/classlint", "not executable");
    Path onPath = folder.script("bin/classlint");
    environment.put("PATH", folder.resolve("plain") + ":" + folder.resolve("bin"));
    assertEquals(onPath, new Executable(null, environment, folder.path).require());
    environment.put("CLASSLINT", folder.script("variable").toString());
    assertEquals(folder.resolve("variable"), new Executable("", environment, folder.path).require());
    assertEquals(folder.script("tools/set"), new Executable("tools/set", environment, folder.path).require());
    assertFalse(new Executable("tools/absent", environment, folder.path).find().isPresent());
  }

  @Test
  public void configurationGivesItsKeysAndPaths() throws IOException {
    Folder folder = new Folder();
    folder.write("classlint.toml", "\ufeff# jdk = \"it's a comment\"\r",
        "\"baseline\"\t= \"a \\\"#\\u00e9\\\\b\" # 'no'\r", "release = [8, 17]", "module-path = [",
        "  'lib\\n/*', # 'no'", "  '''", "it's''', \"\"\"b\\", "  c\"\"\"]", "[[suppress]]", "reason = \"\"\"",
        "jdk = \"8\" is old", "\"\"\"", "[[loader]]", "path = ['x']", "[[loader]]", "path = ['y']");
    ConfigurationFile file = ConfigurationFile.nearest(folder.resolve("a/b"));
    assertEquals(folder.resolve("classlint.toml"), file.file().get());
    assertEquals(asList(folder.resolve("a \"#\u00e9\\b")), file.paths("baseline"));
    assertEquals(
        asList(folder.resolve("lib\\n"), folder.resolve("it's"), folder.resolve("bc")), file.paths("module-path"));
    assertEquals(asList(folder.resolve("x"), folder.resolve("y")), file.paths("path"));
    assertTrue(file.has("release"));
    assertFalse(file.has("jdk"));
  }

  @Test
  public void argumentsChooseTheConfiguration() throws IOException {
    Folder folder = new Folder();
    Path nearest = folder.write("app/classlint.toml", "");
    Path other = folder.write("a=b.toml", "");
    Function<String, Optional<Path>> chosenBy = arguments ->
        ConfigurationFile.chosen(asList(arguments.split(" ")), folder.path, folder.resolve("app")).file();
    assertEquals(Optional.of(nearest), chosenBy.apply("--fail-on warning"));
    assertEquals(Optional.of(other), chosenBy.apply("--config a=b.toml --isolate"));
    assertEquals(Optional.of(other), chosenBy.apply("--config absent --config=a=b.toml"));
    assertEquals(Optional.empty(), chosenBy.apply("--no-config"));
  }

  @Test
  public void reportsOfEveryFormatAreRemovedAndNothingElse() throws Exception {
    Folder folder = new Folder();
    new ProcessBuilder(Folder.PROGRAM.toString(), "--help").redirectOutput(folder.resolve("output.txt").toFile())
        .start().waitFor();
    String formats = folder.read("output.txt").replaceAll("(?s).*The report: ([^\\n]*).*", "$1");
    Text.assertHas(formats, "full, ", "junit", "gitlab");
    for (String format : formats.split(", ")) {
      folder.write(format.equals("junit") ? "junit.xml" : format.equals("gitlab") ? "gitlab.json" : "report." + format, "");
    }
    String[] others = {"junit.properties", "output.jar", "report.pdf"};
    for (String name : others) folder.write(name, "");
    ProjectCheck.removeReports(folder.path);
    assertEquals(new HashSet<>(asList(others)), new HashSet<>(asList(folder.path.toFile().list())));
  }

  @Test
  public void compilerSettingsBecomeOptions() {
    assertEquals(emptyList(), CompilerSettings.toOptions(null, asList("-g", "--release")));
    assertEquals(asList("--release=8"), CompilerSettings.toOptions("1.8", emptyList()));
    assertEquals(asList("--release=8"), CompilerSettings.toOptions("1.6", emptyList()));
    assertEquals(asList("--release=11"), CompilerSettings.toOptions("17", asList("--release", "11")));
    assertEquals(asList("--enable-preview", "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
                     "--add-modules=jdk.incubator.vector", "--release=21"),
        CompilerSettings.toOptions("21",
            asList("--enable-preview", "--add-exports", "java.base/sun.nio.ch=app",
                "--add-modules=lib,jdk.incubator.vector")));
  }
}
