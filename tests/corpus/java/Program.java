import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The class files of one variant, and the places of its markers. */
final class Program {
  private static final Pattern MARKER = Pattern.compile("\\^\\d?|~");
  private static final int MAJOR_MINUS_RELEASE = 44;

  final SortedMap<String, byte[]> inputs = new TreeMap<>();
  final SortedMap<String, byte[]> dependencies = new TreeMap<>();
  final Map<String, Place> markers = new HashMap<>();
  private final Compilers compilers;
  private boolean isJar;

  Program(Variant variant, Compilers compilers) throws IOException {
    this.compilers = compilers;
    for (CaseFile.Directive directive : variant.directives)
      if (!directive.text.trim().isEmpty() || directive.keyword.equals("jar"))
        apply(directive.keyword, directive.text.trim());
    if (inputs.isEmpty())
      throw new CaseError("no input class");
  }

  private void apply(String keyword, String text) throws IOException {
    String[] words = text.split("\\s+", 2);
    switch (keyword) {
      case "jasm": addJasm(text); break;
      case "jcod": inputs.putAll(compilers.jcod(text)); break;
      case "java": inputs.putAll(compilers.java(words[0], words[1])); break;
      case "dependency": for (String name : text.split(" ")) dependencies.put(name + ".class", take(name)); break;
      case "move": add(words[1] + ".class", take(words[0])); break;
      case "text": add(words[0], (words[1].replaceAll("\n +", "\n") + "\n").getBytes(StandardCharsets.UTF_8)); break;
      case "cut": cut(words[0], Integer.parseInt(words[1])); break;
      case "jar": isJar = true; break;
      case "options": case "releases": case "place": case "own-jvm": break;
      default: throw new CaseError("unknown directive `" + keyword + "`");
    }
  }

  private void add(String path, byte[] bytes) {
    (jarOf(path).isPresent() ? dependencies : inputs).put(path, bytes);
  }

  private void addJasm(String text) throws IOException {
    inputs.putAll(compilers.jasm(withoutMarkers(text)));
    for (Matcher marker = MARKER.matcher(text); marker.find();) {
      String probed = text.substring(0, marker.start()) + Place.PROBE_JASM + text.substring(marker.end());
      for (Map.Entry<String, byte[]> file : compilers.jasm(withoutMarkers(probed)).entrySet()) {
        Place place = Place.ofProbe(className(file.getKey()), file.getValue());
        if (place != null && markers.put(marker.group(), place) != null)
          throw new CaseError("the marker " + marker.group() + " stands twice");
      }
    }
  }

  private static String withoutMarkers(String text) {
    return MARKER.matcher(text).replaceAll("");
  }

  private static String className(String path) {
    return path.substring(0, path.length() - ".class".length());
  }

  private byte[] take(String className) {
    byte[] bytes = inputs.remove(className + ".class");
    if (bytes == null)
      throw new CaseError("no class " + className);
    return bytes;
  }

  /** Keeps the first `count` bytes, or drops the last ones if it is negative. */
  private void cut(String className, int count) {
    byte[] bytes = take(className);
    inputs.put(className + ".class", Arrays.copyOf(bytes, count < 0 ? bytes.length + count : count));
  }

  /** The names that the paths of the inputs imply. */
  List<String> classNames() {
    return inputs.keySet().stream().filter(path -> !path.startsWith("META-INF/")).map(Program::className)
        .collect(Collectors.toList());
  }

  /** The oldest release that knows every class version here. */
  int oldestRelease() {
    return Stream.concat(inputs.entrySet().stream(), dependencies.entrySet().stream())
        .filter(file -> file.getKey().endsWith(".class") && file.getValue().length >= 8)
        .mapToInt(file -> ByteBuffer.wrap(file.getValue()).getChar(6) - MAJOR_MINUS_RELEASE).max().orElse(0);
  }

  /** What classlint is given, and the class path: files or folders under the folder that `write` fills. */
  String input() {
    return isJar ? "in.jar" : "in";
  }

  String classPath() {
    return dependencies.isEmpty() ? "" : jarOf(dependencies.firstKey()).map(jar -> "lib/" + jar).orElse("lib");
  }

  private static Optional<String> jarOf(String path) {
    return Optional.of(path.split("/")[0]).filter(first -> first.endsWith(".jar"));
  }

  void write(Path folder) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    inputs.forEach((path, bytes) -> files.put(input() + "/" + path, bytes));
    dependencies.forEach((path, bytes) -> files.put("lib/" + path, bytes));
    Folders.write(folder, files);
  }
}
