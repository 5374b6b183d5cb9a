import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Turns text into class files, by their paths under the package root. Equal text is compiled once. */
final class Compilers {
  private final Path scratch;
  private final Map<String, SortedMap<String, byte[]>> compiled = new HashMap<>();

  private interface Tool {
    boolean run(PrintWriter log, String source, String output) throws IOException;
  }

  Compilers(Path scratch) throws IOException {
    this.scratch = scratch;
    Files.createDirectories(scratch.resolve("classes"));
  }

  SortedMap<String, byte[]> jasm(String text) throws IOException {
    return compile("Case.jasm", text, (log, source, output) ->
        new org.openjdk.asmtools.jasm.Main(log, "jasm").compile(new String[] {"-nowarn", "-d", output, source}));
  }

  SortedMap<String, byte[]> jcod(String text) throws IOException {
    return compile("Case.jcod", InlineConstants.toJcod(text), (log, source, output) ->
        new org.openjdk.asmtools.jcoder.Main(log, "jcod").compile(new String[] {"-d", output, source}));
  }

  /** The text may have one public class, `Main`. */
  SortedMap<String, byte[]> java(String release, String text) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    return compile("Main.java", text + " // Java " + release, (log, source, output) -> {
      List<String> options = Arrays.asList("--release", release, "-g", "-proc:none", "-cp", output, "-d", output);
      return javac.getTask(log, null, null, options, null,
          javac.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjects(source)).call();
    });
  }

  /** Each unit is `p/Name TEXT`. They are compiled together, for Java 8, with all of this JDK in sight. */
  SortedMap<String, byte[]> javaUnits(List<String> units) throws IOException {
    return compile("Units.txt", String.join("\n", units), (log, source, output) -> {
      List<String> arguments = new ArrayList<>(Arrays.asList(
          "-source", "8", "-target", "8", "-XDignore.symbol.file", "-nowarn", "-proc:none", "-cp", output, "-d", output));
      for (String unit : units) {
        String[] parts = unit.split("\\s+", 2);
        String header = parts[0].replaceAll("/?\\w+$", "").replace('/', '.').replaceAll(".+", "package $0; ");
        Path file = scratch.resolve("units").resolve(parts[0] + ".java");
        Files.createDirectories(file.getParent());
        arguments.add(Files.write(file, (header + parts[1]).getBytes(StandardCharsets.UTF_8)).toString());
      }
      return ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(new String[0])) == 0;
    });
  }

  private SortedMap<String, byte[]> compile(String fileName, String text, Tool tool) throws IOException {
    if (compiled.containsKey(text))
      return compiled.get(text);
    Path source = Files.write(scratch.resolve(fileName), (text + "\n").getBytes(StandardCharsets.UTF_8));
    Path output = scratch.resolve("classes");
    StringWriter log = new StringWriter();
    boolean succeeded = tool.run(new PrintWriter(log), source.toString(), output.toString());
    SortedMap<String, byte[]> classes = new TreeMap<>();
    for (Path file : Folders.filesUnder(output)) {
      classes.put(output.relativize(file).toString(), Files.readAllBytes(file));
      Files.delete(file);
    }
    if (!succeeded || classes.isEmpty())
      throw new CaseError(fileName + " does not compile\n" + log);
    compiled.put(text, classes);
    return classes;
  }
}
